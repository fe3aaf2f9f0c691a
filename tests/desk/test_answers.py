import pytest

from annotation.history import own_answers
from annotation.judging import NO_ANSWER, AlreadyAnswered, Answer, set_pin, submit
from annotation.models import ItemOrigin, Judgement
from annotation.proposals import propose
from annotation.queue import next_item
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from tests.campaigns import judge


@pytest.fixture
def item(frame_campaign, annotator):
    return next_item(annotator, frame_campaign)


def test_a_double_submit_stores_one_judgement(item, annotator):
    answer = Answer("correct")
    assert submit(annotator, item, answer) == submit(annotator, item, answer)
    submit(annotator, item, Answer("correct"))
    assert Judgement.objects.count() == 1


def test_a_delayed_copy_does_not_undo_a_revision(item, annotator):
    first = Answer("correct")
    submit(annotator, item, first)
    submit(annotator, item, Answer("polysemy"))
    submit(annotator, item, first)
    assert [each.label for each in item.judgements.order_by("id")] == ["correct", "polysemy"]
    assert item.seats.get(annotator=annotator).label == "polysemy"


def test_a_second_tab_cannot_change_an_answer_that_it_never_showed(item, annotator):
    submit(annotator, item, Answer("correct", replaces=NO_ANSWER))
    with pytest.raises(AlreadyAnswered):
        submit(annotator, item, Answer("polysemy", replaces=NO_ANSWER))
    assert Judgement.objects.get().label == "correct"


@pytest.mark.parametrize(
    "answer",
    [
        Answer("present"),
        Answer("correct", seconds=float("nan")),
        Answer("correct", seconds=-1),
        Answer("correct", comment="x" * 5001),
        Answer("correct", corrected_pos="thing"),
    ],
)
def test_a_bad_answer_is_refused(item, annotator, answer):
    with pytest.raises(InputError):
        submit(annotator, item, answer)
    assert not Judgement.objects.exists()


def test_a_correction_is_tidied_and_an_unchanged_one_is_none(item, annotator):
    changed = submit(
        annotator, item, Answer("correct", corrected_lemma=" ho\u0308ren  auf", corrected_pos="ADV")
    )
    assert (changed.corrected_lemma, changed.corrected_pos) == ("hören auf", "adv")
    assert submit(annotator, item, Answer("correct", corrected_lemma=item.lemma)).corrected_lemma == ""


def test_only_a_line_of_the_corpus_can_be_pinned(item, annotator):
    set_pin(annotator, item, 5, True)
    set_pin(annotator, item, 5, True)
    with pytest.raises(InputError, match="no such line"):
        set_pin(annotator, item, 10**9, True)
    assert [pin.keyword for pin in item.pins.all()] == [5]


def test_history_is_searched_whatever_the_case(frame_campaign, annotator):
    first, _ = judge(annotator, frame_campaign, limit=2)
    submit(annotator, first, Answer("polysemy", comment="Übertragen (selten)"))
    [found] = own_answers(annotator, frame_campaign, "übertragen (")
    assert (found.item, found.label, found.revised) == (first, "polysemy", True)
    assert len(own_answers(annotator, frame_campaign)) == 2


def test_a_proposed_unit_reaches_an_annotator_who_had_finished(item, annotator, second_annotator):
    judge(second_annotator, item.campaign)
    proposed = propose(annotator, item, Entry(item.frame, "null.n"))
    assert propose(annotator, item, Entry(item.frame, "null", "n")) == proposed
    assert (proposed.entry, proposed.origin) == (Entry(item.frame, "null", "n"), ItemOrigin.PROPOSED)
    assert judge(second_annotator, item.campaign, "alignment") == [proposed]
    assert sorted(proposed.seats.values_list("label", flat=True)) == ["alignment", "correct"]


def test_a_proposed_frame_is_written_in_the_one_notation(valency_campaign, annotator):
    item = next_item(annotator, valency_campaign)
    proposed = propose(annotator, item, Entry("pobj:pp[contre], suj:np", item.lemma))
    assert proposed.entry == Entry("SUJ:NP,POBJ:PP[contre]", item.lemma, item.pos)
    with pytest.raises(InputError, match="only to a verb"):
        propose(annotator, item, Entry("SUJ:NP", "another"))


def test_a_proposal_never_overwrites_ones_own_answer(item, annotator):
    submit(annotator, item, Answer("alignment"))
    with pytest.raises(InputError, match="already judged"):
        propose(annotator, item, item.entry)
