"""The references on which the defaults were chosen are known by their entries."""

import pytest

from lexapp.scoring.files import read_any_lexicon
from lexapp.scoring.tuning import is_dicovalence, tuned_frames


@pytest.mark.parametrize(
    ("name", "tuned_on"),
    [
        ("asfalda", True),
        ("salsa/lemma-frames.model-transcribed.tsv", True),
        ("dicovalence/dicovalence_100625_iso.txt", True),
        ("merged-french-lexicons/dicovalence-unfolded.tsv", True),
        ("merged-french-lexicons/treelex.tsv", False),
        ("lexschem/lexschem-noseqs-noargs.txt", False),
    ],
)
def test_they_are_recognised_as_tables_and_in_part_and_no_others_are(real_data, write, name, tuned_on):
    kind, lexicon = read_any_lexicon(real_data / "references" / name)
    recognises = (lambda entries: bool(tuned_frames(entries)[0])) if kind == "frame" else is_dicovalence
    rows = [f"{entry.lemma}\t{entry.frame}\n" for entry in lexicon.entries]
    for kept in (rows, rows[::2]):
        table = write("table.tsv", "".join(["lemma\tframe\n", *kept]))
        assert recognises(read_any_lexicon(table)[1].entries) == tuned_on
