from collections import Counter
from itertools import compress

import pytest
from django.http import Http404

from annotation.models import Campaign, ItemOrigin, Purpose
from annotation.planning.creation import follow_up
from annotation.planning.plans import Plan, draft_campaign
from annotation.planning.removal import delete_campaign
from annotation.planning.sampling import Bands, Cells, Chosen, Harvest, RandomGroups, RandomItems
from lexapp.errors import InputError
from lexapp.induction.frames.bands import bands
from lexapp.induction.result import in_nof
from lexapp.overview.sample import add_frame_sample
from lexapp.projects.kinds.frames import FRAMES
from tests.campaigns import judge, start_campaign


def entries(campaign):
    return [item.entry for item in campaign.items.order_by("position")]


def listed(run, wanted):
    return set(compress(run.induction.entries(), wanted))


def test_on_request_bands_also_take_what_the_default_lexicon_adds(lead, frame_run):
    paper, more = (
        set(entries(start_campaign(lead, frame_run, Bands(50, additions=each)))) for each in (False, True)
    )
    assert more == paper | set(frame_run.kept_entries()) != paper


def test_bands_take_every_candidate_of_as_many_frames_from_each(lead, frame_run):
    campaign = start_campaign(lead, frame_run, Bands(2))
    stratum_of, band_of = dict(campaign.items.values_list("group", "stratum")), bands(frame_run.induction)
    assert Counter(stratum_of.values()) == {"high": 2, "medium": 2, "low": 2}
    assert stratum_of.items() <= band_of.items()
    assert campaign.strata == Counter(band_of.values())
    assert set(entries(campaign)) == {
        each for each in listed(frame_run, in_nof(frame_run.induction.candidates)) if each.frame in stratum_of
    }
    assert campaign.random_sample
    assert campaign.sampling["whole_groups"]


def test_with_a_second_run_frames_share_their_band(lead, frame_run, new_project):
    french = add_frame_sample(lead, new_project(FRAMES, "fr"))
    campaign = start_campaign(lead, frame_run, Bands(50, french))
    shared = bands(frame_run.induction).items() & bands(french.induction).items()
    assert set(campaign.items.values_list("group", "stratum")) == shared
    french.project.memberships.filter(user=lead).delete()
    with pytest.raises(Http404):
        start_campaign(lead, frame_run, Bands(2, french))


def test_cells_hold_the_frames_of_the_run_and_of_every_lexicon(lead, valency_run):
    reference, other = valency_run.project.resources.lexicons()
    campaign = start_campaign(lead, valency_run, Cells(18, reference=reference, compared=[other]))
    verbs = set(campaign.items.values_list("group", flat=True))
    assert len(verbs) == 18
    assert set(campaign.items.values_list("stratum", flat=True)) == set(campaign.strata)
    candidates = zip(valency_run.induction.entries(), valency_run.induction.candidates["kept"], strict=True)
    kept = {entry[:2] for entry, keep in candidates if keep.as_py() and entry.lemma in verbs}
    listed = {each[:2] for each in reference.lexicon.entries + other.lexicon.entries if each.lemma in verbs}
    origin_of = {item.entry[:2]: item.origin for item in campaign.items.all()}
    assert len(origin_of) == campaign.item_count
    assert listed - kept
    assert listed <= origin_of.keys()
    assert {pair for pair, origin in origin_of.items() if origin == ItemOrigin.RUN} == kept
    assert campaign.reference == reference


def test_chosen_frames_are_found_as_people_type_them_and_estimate_nothing(lead, frame_run):
    campaign = start_campaign(lead, frame_run, Chosen(["commitment"]))
    assert {entry.frame for entry in entries(campaign)} == {"Commitment"}
    assert not campaign.random_sample


def test_a_harvest_serves_the_best_first(lead, frame_run, annotator):
    campaign = start_campaign(lead, frame_run, Harvest(20))
    scores = frame_run.induction.candidates["score"].to_pylist()
    served = [scores[item.candidate_row] for item in judge(annotator, campaign)]
    assert sorted(served) == sorted(scores)[-20:]
    assert min(served[:4]) >= max(served[4:])
    assert (campaign.purpose, campaign.random_sample) == (Purpose.HARVEST, False)


def test_the_seed_decides_the_sample_and_a_pilot_does_not(lead, frame_run):
    def drawn(**settings):
        draft = draft_campaign(lead, frame_run, Plan("x", RandomItems(30), shared_percent=50, **settings))
        return [(item.entry, seats) for item, seats in draft.items if item.round == "main"]

    assert drawn(seed=3) == drawn(seed=3, pilot_items=4) != drawn(seed=4)


def test_neither_order_nor_id_follows_the_runs_order(lead, frame_run):
    campaign = start_campaign(lead, frame_run, Chosen(["Commitment"]))
    rows = list(campaign.items.order_by("id").values_list("candidate_row", flat=True))
    assert rows not in (sorted(rows), sorted(rows, reverse=True))


@pytest.mark.parametrize(
    ("design", "settings", "cause"),
    [
        (Chosen(["Nonsense"]), {}, "no candidates for Nonsense"),
        (Chosen([]), {}, "no items"),
        (Cells(), {}, "cannot be sampled"),
        (Harvest(0), {}, "1 or more"),
        (Harvest(5), {"judges": 0}, "between 1 and"),
        (Harvest(5), {"shared_percent": 101}, "between 0 and 100"),
        (RandomGroups(999), {"pilot_items": 3}, "outside the sample"),
    ],
)
def test_a_bad_plan_names_its_cause_and_stores_nothing(lead, frame_run, design, settings, cause):
    with pytest.raises(InputError, match=cause):
        start_campaign(lead, frame_run, design, **settings)
    assert not Campaign.objects.exists()


def test_a_follow_up_is_a_random_sample_only_if_it_completes_the_same_frames(lead, frame_campaign):
    run, sampled = frame_campaign.run, entries(frame_campaign)
    frame_campaign.items.filter(position=0).delete()
    completing = follow_up(lead, frame_campaign, run, sampled)
    assert entries(completing) == sampled[:1]
    assert (completing.follows, completing.random_sample) == (frame_campaign, True)
    elsewhere = next(entry for entry in run.induction.entries() if entry not in sampled)
    assert not follow_up(lead, frame_campaign, run, [*sampled, elsewhere]).random_sample


def test_an_entry_judged_without_a_part_of_speech_completes_a_follow_up(lead, frame_campaign):
    sampled = entries(frame_campaign)
    frame_campaign.items.filter(position=0).delete()
    frame_campaign.items.filter(position=1).update(pos="")
    assert follow_up(lead, frame_campaign, frame_campaign.run, sampled[:1]).random_sample


def test_only_a_campaign_without_judgements_is_deleted(lead, frame_campaign, annotator):
    unused = start_campaign(lead, frame_campaign.run)
    judge(annotator, frame_campaign, limit=1)
    delete_campaign(lead, unused)
    with pytest.raises(InputError, match="never deleted"):
        delete_campaign(lead, frame_campaign)
    assert list(Campaign.objects.all()) == [frame_campaign]
