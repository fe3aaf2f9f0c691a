from dataclasses import replace
from operator import attrgetter

import pytest

from lexapp.lexicons.lexicon import Entry
from lexapp.scoring.standard import Claims, Standard

FRAMES = [f"Frame_{number}" for number in range(10)]


def in_each_frame(*lemmas):
    return {Entry(frame, lemma) for frame in FRAMES for lemma in lemmas}


JUDGED = Standard(in_each_frame("a", "b", "c", "d"), attrgetter("frame"), set(FRAMES), in_each_frame("x"))
LISTED = in_each_frame("a", "b", "c", "x")


def test_judged_entries_give_the_textbook_figures():
    tally = JUDGED.tally(in_each_frame("a", "b", "x"))
    assert (tally.precision.value, tally.recall.value, tally.f1.value) == pytest.approx((2 / 3, 1 / 2, 4 / 7))
    assert (tally.precision.n, tally.recall.n) == (30, 40)


def test_an_unjudged_entry_is_not_wrong_but_widens_the_interval():
    unjudged = {Entry(frame, "new") for frame in FRAMES[:3]}
    plain, tally = JUDGED.tally(LISTED), JUDGED.tally(LISTED | unjudged)
    assert tally.unjudged == unjudged
    assert tally.precision.value == plain.precision.value == 0.75
    assert tally.precision.low < min(plain.precision.low, 30 / 43)
    assert tally.precision.high > 33 / 43


def test_a_figure_that_hangs_on_unjudged_entries_is_withheld():
    by_hand = replace(JUDGED, claims=Claims(no_interval="picked by hand"))
    precision = by_hand.tally(LISTED | in_each_frame("new")).precision
    assert (precision.value, precision.low, precision.high) == (None, 0.6, 0.8)
    assert "unjudged" in precision.reason


def test_recall_is_withheld_while_the_filtered_out_candidates_are_unjudged():
    tally = replace(JUDGED, undecided=in_each_frame("p", "q")).tally(LISTED)
    assert (tally.precision.value, tally.recall.value, tally.f1.value) == (0.75, None, None)


def test_entries_that_chance_left_unjudged_change_nothing():
    sampled = replace(JUDGED, claims=Claims(judged_only=True))
    assert sampled.tally(LISTED | in_each_frame("new")).precision == JUDGED.tally(LISTED).precision


def test_what_a_reference_lacks_is_wrong_only_within_its_scope():
    tally = replace(JUDGED, rejected=None).tally(in_each_frame("a", "new") | {Entry("Elsewhere", "new")})
    assert (tally.precision.value, tally.precision.n, tally.unjudged) == (0.5, 20, set())
