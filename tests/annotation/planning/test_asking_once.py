import pytest

from annotation.adjudication.consensus import main_items
from annotation.planning.campaigns import close
from annotation.planning.coverage import coverage, harvest_waiting
from annotation.planning.creation import created
from annotation.planning.removal import delete_campaign
from annotation.planning.sampling import Chosen, Harvest, RandomGroups
from evaluation.agreement.ratings import ratings
from evaluation.gold.release import release
from lexapp.entries.editing import retire_entry
from lexapp.errors import InputError
from tests.campaigns import judge, start_campaign
from tests.entries.rounds import PLEDGE, PROMISE, entry_of, play


def forms(campaign):
    return {item.entry for item in main_items(campaign)}


def test_a_harvest_skips_what_is_settled_or_on_its_way(lead, annotator, frame_run):
    first = play(lead, annotator, frame_run, {"versprechen": "polysemy"}, Harvest(10)).campaign
    second, third = (start_campaign(lead, frame_run, Harvest(10)) for _ in range(2))
    best = forms(start_campaign(lead, frame_run, Harvest(30), afresh=True))
    assert forms(first) | forms(second) | forms(third) == best


def test_closing_a_campaign_frees_its_unsettled_items(lead, annotator, frame_run):
    first = start_campaign(lead, frame_run, Harvest(10), judges=1)
    judged = {item.entry for item in judge(annotator, first, limit=4)}
    close(lead, first)
    assert forms(start_campaign(lead, frame_run, Harvest(6))) == forms(first) - judged


def test_a_harvest_can_be_limited_to_frames_and_words(lead, frame_run):
    design = Harvest(names=["commitment", "Request"], words=["zusagen"])
    assert forms(start_campaign(lead, frame_run, design)) == {PLEDGE}
    with pytest.raises(InputError, match="Every candidate there is settled"):
        start_campaign(lead, frame_run, design)
    with pytest.raises(InputError, match="no candidates for quux"):
        start_campaign(lead, frame_run, Harvest(words=["quux"]))


def test_an_evaluation_keeps_settled_items_and_takes_their_verdicts_outside_its_kappa(lead, pair, frame_run):
    untouched = start_campaign(lead, frame_run, RandomGroups(100))
    sample = forms(untouched)
    delete_campaign(lead, untouched)
    settled = forms(play(lead, pair[0], frame_run, {"zusagen": "alignment"}).campaign)
    retire_entry(lead, entry_of(frame_run, PROMISE))
    campaign = start_campaign(lead, frame_run, RandomGroups(100))
    assert (forms(campaign), campaign.random_sample) == (sample, True)
    for person in pair:
        assert {item.entry for item in judge(person, campaign)} == sample - settled | {PROMISE}
    assert (
        ratings(lead, campaign).agreement.overall().items == campaign.item_count == len(sample - settled) + 1
    )
    items = {item.judged: (item.label, item.origin) for item in release(lead, campaign).settled_items()}
    assert (set(items), items[PLEDGE]) == (sample, ("alignment", "lexicon"))
    assert entry_of(frame_run, PLEDGE).changes.count() == 1


def test_a_campaign_with_verdicts_taken_over_can_be_deleted(lead, annotator, frame_run):
    play(lead, annotator, frame_run)
    campaign = start_campaign(lead, frame_run, Chosen(["Commitment"]))
    assert campaign.seat_count == 0
    delete_campaign(lead, campaign)


def test_one_button_harvests_what_the_page_says_is_waiting(lead, frame_run):
    richest, *others = coverage(frame_run.project)
    campaign = created(harvest_waiting(lead, frame_run.project, [richest.group]))
    assert forms(campaign) == {entry for entry in frame_run.kept_entries() if entry.frame == richest.group}
    assert (campaign.item_count, coverage(frame_run.project)) == (richest.waiting, others)
