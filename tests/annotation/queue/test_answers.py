import pytest

from annotation.models import Judgement
from annotation.queue.history import own_answers
from annotation.queue.judging import NO_ANSWER, AlreadyAnswered, Answer, AnswerStands, set_pin, skip, submit
from annotation.queue.turns import next_item
from lexapp.errors import InputError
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


def test_a_skip_does_not_pass_for_taking_an_answer_back(item, annotator):
    submit(annotator, item, Answer("correct"))
    with pytest.raises(AnswerStands, match="“Correct” stands"):
        skip(annotator, item, "Not sure after all")
    assert not item.returned_claims.exists()
