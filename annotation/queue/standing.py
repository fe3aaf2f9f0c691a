"""What has become of a person's answer, in the words that the pages and the API both use."""

from annotation.models import WITHDRAWN, Campaign, Item, Judgement, Round


def with_standing(judgement: Judgement, item: Item, campaign: Campaign, counted: bool) -> Judgement:
    """Sets `counted` and `note`. An answer counts if its giver's label is on one of the item's seats."""
    judgement.counted, judgement.note = counted, _note(judgement, item, campaign, counted)
    return judgement


def _note(judgement: Judgement, item: Item, campaign: Campaign, counted: bool) -> str:
    pilot_over = item.round == Round.PILOT and campaign.round != Round.PILOT
    if item.round == WITHDRAWN:
        return "The addition was withdrawn."
    if not counted:
        return "The pilot has ended." if pilot_over else "Others had filled this item in the meantime."
    if judgement.seen_in and item.round != Round.PRACTICE:
        return (
            f"Agreement leaves this answer out, since you could see another’s label in {judgement.seen_in}."
        )
    return "It belongs to the pilot, which has ended." if pilot_over else ""
