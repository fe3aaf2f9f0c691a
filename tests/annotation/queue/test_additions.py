import pytest
from django.urls import reverse

from annotation.adjudication.decisions import decide
from annotation.models import ItemOrigin
from annotation.planning.sampling import Chosen
from annotation.queue.history import own_answers, with_standings
from annotation.queue.judging import Answer, submit
from annotation.queue.proposals import propose, withdraw_addition
from annotation.queue.turns import next_item
from evaluation.gold.release import release
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from tests.campaigns import judge, start_campaign


@pytest.fixture
def item(campaign, annotator):
    return next_item(annotator, campaign)


@pytest.fixture
def verb(valency_campaign, annotator):
    return next_item(annotator, valency_campaign)


def test_a_proposed_unit_reaches_an_annotator_who_had_finished(item, annotator, second_annotator):
    judge(second_annotator, item.campaign)
    proposed, added, _ = propose(annotator, item, Entry(item.frame, "null.n"))
    assert propose(annotator, item, Entry(item.frame, "null", "n"))[:2] == (proposed, False)
    assert (proposed.entry, proposed.origin, added) == (
        Entry(item.frame, "null", "n"),
        ItemOrigin.PROPOSED,
        True,
    )
    assert judge(second_annotator, item.campaign, "alignment") == [proposed]
    assert sorted(proposed.seats.values_list("label", flat=True)) == ["alignment", "correct"]


def test_a_proposed_frame_is_written_in_the_one_notation(verb, annotator):
    proposed = propose(annotator, verb, Entry("pobj:pp[contre], suj:np", verb.lemma)).item
    assert proposed.entry == Entry("SUJ:NP,POBJ:PP[contre]", verb.lemma, verb.pos)
    with pytest.raises(InputError, match="only to a verb"):
        propose(annotator, verb, Entry("SUJ:NP", "another"))


def test_a_proposal_never_overwrites_ones_own_answer(item, annotator):
    submit(annotator, item, Answer("alignment"))
    with pytest.raises(InputError, match="already judged"):
        propose(annotator, item, item.entry)


def test_adding_what_one_has_accepted_keeps_the_example_and_the_earlier_notes(verb, annotator):
    submit(annotator, verb, Answer("present", unsure=True, comment="Rare"))
    for _ in range(2):
        assert "already accepted" in propose(annotator, verb, verb.entry, "Il le dit.").note
    assert list(verb.judgements.order_by("id").values_list("comment", "unsure")) == [
        ("Rare", True),
        ("Rare\nIl le dit.", True),
    ]


def test_a_word_needs_its_part_of_speech_and_may_not_be_a_twin(item, annotator):
    propose(annotator, item, Entry(item.frame, "Ärger", "n"))
    for lemma, pos, cause in [
        ("geloben", "", "part of speech"),
        ("geloben.v", "n", "part of speech"),
        ("?", "v", "Give the lemma"),
        ("Versprechen", "v", "already has “versprechen”"),
        ("a\u0308rger", "n", "already has “Ärger”"),
    ]:
        with pytest.raises(InputError, match=cause):
            propose(annotator, item, Entry(item.frame, lemma, pos))
    assert propose(annotator, item, Entry(item.frame, "ärger", "a")).added


def test_a_frame_needs_its_prepositions_and_each_slot_once(verb, annotator, client_as):
    for slots in ["POBJ:PP", "POBJ:VPinf", "ATS:PP", "OBJ:NP,OBJ:Ssub", "POBJ:PP[sur],POBJ:PP[sur]"]:
        with pytest.raises(InputError, match=r"needs its preposition|twice"):
            propose(annotator, verb, Entry(f"SUJ:NP,{slots}", verb.lemma))
    url = reverse("proposal", args=[verb.campaign_id, verb.id])
    assert (
        "what follows “sur”" in client_as(annotator).post(url, {"SUJ": "NP", "POBJ_preposition": "sur"}).text
    )
    assert propose(annotator, verb, Entry("SUJ:NP,POBJ:PP[sur],POBJ:PP[contre]", verb.lemma)).added


def test_a_withdrawn_addition_stays_in_the_record_and_counts_nowhere(item, annotator, second_annotator):
    campaign, entry = item.campaign, Entry(item.frame, "gelobben", "v")
    judge(second_annotator, campaign)
    before = campaign.item_count, campaign.seat_count
    added = propose(annotator, item, entry).item
    assert next_item(second_annotator, campaign) == added
    with pytest.raises(InputError, match="Only the person who added"):
        withdraw_addition(second_annotator, added)
    for _ in range(2):
        withdraw_addition(annotator, added)
    assert (campaign.item_count, campaign.seat_count, next_item(second_annotator, campaign)) == (
        *before,
        None,
    )
    late = submit(second_annotator, added, Answer("polysemy"))
    [own] = with_standings(own_answers(annotator, campaign), campaign)
    assert {(each.counted, each.note) for each in (late, own)} == {(False, "The addition was withdrawn.")}

    assert propose(annotator, item, entry)[:2] == (added, True)
    assert judge(second_annotator, campaign) == [added]
    with pytest.raises(InputError, match="Someone else has judged it"):
        withdraw_addition(annotator, added)


def test_a_withdrawn_addition_stays_out_of_the_gold_standard(lead, frame_run, annotator, client_as):
    campaign = start_campaign(lead, frame_run, Chosen(["Commitment"]), judges=1)
    items = judge(annotator, campaign)
    added = propose(annotator, items[0], Entry("Commitment", "gelobben", "v")).item
    withdraw_addition(annotator, added)
    with pytest.raises(InputError, match="has withdrawn it"):
        decide(lead, added, "correct")
    assert set(release(lead, campaign, "").resource.lexicon.entries) == {item.entry for item in items}
    for name in ("agreement", "adjudication", "campaign"):
        assert "gelobben" not in client_as(lead).get(reverse(name, args=[campaign.id])).text
