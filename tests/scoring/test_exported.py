import contextlib

import pytest
from hypothesis import given, strategies

from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.scoring.files import Reference, read_reference, score_frames

ITEMS = """frame,lemma,pos,label,judged_lemma,judged_pos,group_settled
Giving,übergeben,v,correct,geben,v,yes
Giving,null,n,alignment,null,n,yes
Giving,spenden,v,,spenden,v,yes
Request,bitten,v,correct,bitten,v,no
"""
GIVE, NULL = Entry("Giving", "geben", "v"), Entry("Giving", "null", "n")


def test_only_whole_frames_are_scored_and_in_the_form_that_was_judged(write):
    reference = read_reference(write("items.csv", ITEMS))
    assert (list(reference.items.sample.labels), reference.lexicon.entries) == ([GIVE, NULL], [GIVE])
    spend = Entry("Giving", "spenden", "v")
    scored = score_frames([Entry("GIVING", "geben"), NULL, spend], reference, None, None)
    tally = scored.scorer.standard.tally(scored.listed)
    assert (tally.judged.true_positives, tally.judged.false_positives, tally.unjudged) == (
        {GIVE},
        {NULL},
        {spend},
    )
    assert read_reference(write("lexicon.csv", "frame,lemma,label\nGiving,geben,correct\n")).items is None
    with pytest.raises(InputError, match="all settled"):
        read_reference(write("open.csv", ITEMS.replace("yes", "no")))


def test_a_table_that_does_not_say_how_it_was_drawn_gives_no_interval(write):
    reference = read_reference(write("items.csv", ITEMS))
    assert reference.items.sample.claims.no_interval
    assert "does not say how" in reference.notes[0]


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("sample", "lucky"),
        ("band_size", "-3"),
        ("unjudged_candidates", "many"),
        ("unjudged_candidates", "999999999"),
        ("amended_detail", "some"),
    ],
)
def test_a_sample_column_that_was_typed_over_is_refused(write, column, cell):
    header, *rows = ITEMS.splitlines()
    with pytest.raises(InputError, match=column.partition("_")[0]):
        read_reference(
            write("items.csv", "\n".join([f"{header},{column}", *(f"{row},{cell}" for row in rows)]))
        )


@pytest.mark.parametrize(
    ("old", "new", "cause"), [("alignment", "perhaps", "has the label"), ("label", "x", "lacks")]
)
def test_items_without_clear_labels_are_refused(write, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_reference(write("items.csv", ITEMS.replace(old, new)))


def test_a_count_may_come_back_from_a_spreadsheet_with_a_point(write):
    text = ITEMS.replace("settled", "settled,unjudged_candidates").replace("yes", "yes,6.0")
    assert read_reference(write("items.csv", text)).items.unjudged == {"Giving": 6}


@given(start=strategies.integers(0, len(ITEMS)), noise=strategies.binary(max_size=8))
def test_a_mangled_table_ends_in_a_result_or_our_own_error(tmp_path_factory, start, noise):
    path = tmp_path_factory.mktemp("verdicts") / "items.csv"
    path.write_bytes(ITEMS.encode()[:start] + noise + ITEMS.encode()[start + 4 :])
    with contextlib.suppress(InputError):
        assert isinstance(read_reference(path), Reference)
