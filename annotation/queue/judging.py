"""Storing answers. None is lost, and none replaces another unseen."""

import math
import uuid
from dataclasses import dataclass, field

from annotation.access import was_given
from annotation.exposure import seen_in
from annotation.models import Campaign, Item, Judgement, Pin, ReturnedClaim, Round, Seat
from annotation.queue import pool, statements
from annotation.queue.standing import with_standing
from annotation.queue.turns import Turn
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.lexicons.typed import clean_comment, clean_lemma, clean_pos
from lexapp.projects.kinds import LABELS
from lexapp.projects.kinds.kind import Kind
from lexapp.projects.models import Role
from lexapp.transactions import change

LONGEST_SECONDS = 86_400
NO_ANSWER = 0


@dataclass(frozen=True)
class Answer:
    label: str
    unsure: bool = False
    comment: str = ""
    corrected_lemma: str = ""
    corrected_pos: str = ""
    seconds: float | None = None
    key: uuid.UUID = field(default_factory=uuid.uuid4)
    """An answer that is sent again with the same key is stored once."""
    replaces: int | None = None
    """The id of the sender's own judgement as they last saw it, or NO_ANSWER. None skips that check."""
    guidelines_version: int | None = None
    """The version that the sender had before them; None for the newest that they have seen."""


class AlreadyAnswered(InputError):
    """The same person has answered otherwise in the meantime, as from a second tab."""


class AnswerStands(InputError):
    """A skip takes no answer back."""


@change
def submit(user: User, item: Item, answer: Answer) -> Judgement:
    with Turn(user, item.campaign) as turn:
        return store_answer(turn, item, answer)


@change
def skip(user: User, item: Item, comment: str = "") -> None:
    with Turn(user, item.campaign) as turn:
        store_skip(turn, item, comment)


def store_answer(turn: Turn, item: Item, answer: Answer) -> Judgement:
    """Returns it with its standing."""
    judgement, counted = _store(turn, item, answer)
    return with_standing(judgement, item, turn.campaign, counted)


def _store(turn: Turn, item: Item, answer: Answer) -> tuple[Judgement, bool]:
    if statements.is_stored(answer.key):
        stored = Judgement.history.get(key=answer.key)
        if (stored.annotator_id, stored.item_id) != (turn.user.id, item.id):
            raise InputError("That key belongs to another answer.")
        return stored, item.seats.filter(annotator=turn.user).exclude(label="").exists()
    turn.require_open()
    content = _content(turn.campaign, item, answer)
    seat = _seat_for(turn, item)
    if seat is None or seat.latest_id:
        earlier = seat.latest if seat else item.judgements.filter(annotator=turn.user).last()
        if earlier and _repeats(earlier, content, answer) and not (seat and seat.due):
            return earlier, seat is not None
    seen = seen_in(item, turn.judge)
    judgement = Judgement.history.create(
        item=item,
        annotator=turn.user,
        independent=not seen,
        seen_in=seen,
        guidelines=turn.readings.behind_answer(answer.guidelines_version),
        seconds=answer.seconds and min(answer.seconds, LONGEST_SECONDS),
        key=answer.key,
        **content,
    )
    if seat:
        _fill(turn, seat, judgement)
    if item.round == Round.PRACTICE and turn.role == Role.LEAD:
        Item.objects.filter(id=item.id).update(expected_label=judgement.label, explanation=judgement.comment)
    return judgement, seat is not None


def store_skip(turn: Turn, item: Item, comment: str) -> None:
    turn.require_open()
    seat = item.seats.filter(annotator=turn.user).first()
    if seat is None and not item.returned_claims.filter(annotator=turn.user).exists():
        raise InputError("That item is not in your queue.")
    if answer := seat.latest if seat else item.judgements.filter(annotator=turn.user).last():
        raise AnswerStands(
            f"Not skipped: your answer “{LABELS[answer.label].name}” stands. "
            "Give the same label to keep it, or another to change it."
        )
    note = {"comment": clean_comment(comment)} if comment.strip() else {}
    if seat and seat.round == Round.PRACTICE:
        Seat.objects.filter(id=seat.id).update(due=False)
    elif seat:
        pool.return_claims(turn.campaign, [seat])
    ReturnedClaim.objects.update_or_create(item=item, annotator=turn.user, defaults={"skipped": True, **note})


@change
def set_pin(user: User, item: Item, keyword: int, pinned: bool) -> None:
    with Turn(user, item.campaign) as turn:
        turn.require_open()
    if not was_given(user, item):
        raise InputError("That item is not in your queue.")
    check_keyword(item, keyword)
    if pinned:
        Pin.objects.get_or_create(item=item, annotator=user, keyword=keyword)
    else:
        item.pins.filter(annotator=user, keyword=keyword).delete()


def check_keyword(item: Item, keyword: int) -> None:
    run = item.campaign.run
    if run.corpus is None or not 0 <= keyword < len(run.analysed.text.token_types):
        raise InputError("The corpus has no such line.")


def check_label(kind: Kind, label: str) -> None:
    if label not in kind.label_ids:
        raise InputError(f"The label must be one of: {', '.join(kind.label_ids)}.")


def _content(campaign: Campaign, item: Item, answer: Answer) -> dict[str, object]:
    check_label(campaign.project.kind, answer.label)
    if answer.seconds is not None and not 0 <= answer.seconds < math.inf:
        raise InputError("The time spent must be a number of seconds, 0 or more.")
    lemma, pos = clean_lemma(answer.corrected_lemma), clean_pos(answer.corrected_pos)
    return {
        "label": answer.label,
        "unsure": answer.unsure,
        "comment": clean_comment(answer.comment),
        "corrected_lemma": "" if lemma == item.lemma else lemma,
        "corrected_pos": "" if pos == item.pos else pos,
    }


def _repeats(earlier: Judgement, content: dict[str, object], answer: Answer) -> bool:
    if all(getattr(earlier, name) == value for name, value in content.items()):
        # Half an import may be taken back, and this answer must not go with it.
        return not (earlier.source and earlier.source.writing_id)
    if answer.replaces not in (None, earlier.id):
        raise AlreadyAnswered(
            f"You have already answered “{LABELS[earlier.label].name}” here, perhaps in another tab. "
            "That answer stands until you answer again."
        )
    return False


def _seat_for(turn: Turn, item: Item) -> Seat | None:
    """None for an answer that comes after its claim lapsed and others filled the item: it is kept, uncounted."""
    seats = statements.seats_of(item.id)
    if own := next((seat for seat in seats if seat.annotator_id == turn.user.id), None):
        return own
    if not turn.is_judge:
        raise InputError("You do not judge in this campaign. Join it on the Judge page.")
    lapsed = ReturnedClaim.objects.filter(item=item, annotator=turn.user).exists()
    if item.round != turn.campaign.round:
        if lapsed:
            return None
        raise InputError("That item is not in the round that is being judged.")
    if free := next((seat for seat in seats if seat.annotator_id is None), None):
        return free
    if not lapsed:
        raise InputError("That item already has all the annotators that it needs.")
    # An answer in hand is worth more than someone else's claim.
    claimed = next((seat for seat in seats if not seat.label), None)
    pool.return_claims(turn.campaign, [claimed] if claimed else [])
    return claimed


def _fill(turn: Turn, seat: Seat, judgement: Judgement) -> None:
    if not seat.label and seat.round == turn.campaign.round:
        turn.judge.answer_count += 1
        turn.campaign.answer_count += 1
        statements.count_answer(turn.campaign.id)
    statements.fill_seat(seat.id, judgement)
