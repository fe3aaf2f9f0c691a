"""The values that stand for no answer, and those that may."""

import re
from collections.abc import Collection

from lexapp.judgements.columns import label_key

_CERTAIN = re.compile(r"skip(ped)?|nan|<na>|#n/?[abv]|\\n|\((blank|leer|vide)\)")
# As programs and people write a gap. In another letter case they may be words: *na*, a *null* subject.
_USUAL = {"NA", "N/A", "n/a", "N.A.", "n.a.", "k.A.", "k. A.", "NULL", ".", "-", "--", "---", "–", "—"}
_MARKS = {*map(label_key, _USUAL), "?", "??", "???", "*", "_", "/"}
_WORDS = re.compile(r"nil|blank|tbd|todo|no answer|(un|not )(answered|annotated|rated|judged|labell?ed)")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_CODES = {"99", "999", "-9", "-99", "-999"}


def find_gaps(spelt: Collection[str], has_empty_cells: bool) -> tuple[set[str], set[str]]:
    """Among the labels as they are spelt: those that mean no answer, and those that only the user can tell."""
    gaps = {each for each in spelt if _CERTAIN.fullmatch(label_key(each))}
    marks = {each for each in spelt if label_key(each) in _MARKS}
    doubtful = {each for each in spelt if _WORDS.fullmatch(label_key(each))}
    nones = {each for each in spelt if label_key(each) == "none"}
    labels = set(spelt) - gaps - marks - doubtful - nones
    if labels and all(map(_NUMBER.fullmatch, map(label_key, labels))):
        codes = {each for each in labels if label_key(each) in _CODES and len(labels) < 20}
        return gaps | marks | (nones - {"none"}), doubtful | codes | (nones & {"none"})
    if "+" in labels or not any(map(str.isalnum, "".join(labels))):
        marks = {each for each in marks if any(map(str.isalpha, each))}  # Signs are the labels: + and -.
    if labels and "None" in nones and not has_empty_cells and all(map(str.islower, labels)):
        doubtful.add("None")  # As Python writes a gap.
    # One label is too few, a table has one way to leave a gap empty, and NA may stand beside NP.
    plain = (
        len(labels | nones) > 1
        and not has_empty_cells
        and not all(len(each) == 2 and each.isupper() for each in labels)
    )
    usual = marks & _USUAL if plain else set()
    return gaps | usual, doubtful | (marks - usual)
