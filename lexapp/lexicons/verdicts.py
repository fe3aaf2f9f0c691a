"""A frame gold standard's settled items, as lexapp exports them. Unlike a lexicon, they also say what is wrong."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lexapp.errors import InputError
from lexapp.files.tables import find_header, fold, read_rows
from lexapp.files.text import suffix
from lexapp.lexicons.lexicon import Entry, Scope
from lexapp.lexicons.xml_files import is_collection

_COLUMNS = {name: (name,) for name in ("frame", "judged lemma", "judged pos", "label", "group settled")}
_NO_VERDICT = {"", "skip", "skipped", "unjudged"}


def read_verdicts(path: Path) -> dict[Entry, bool]:
    """Whether each item of a fully settled frame is correct, in the form that was judged. Empty for other files."""
    if is_collection(path) or suffix(path) in (".xml", ".json"):
        return {}
    table = find_header(read_rows(path), _COLUMNS, tuple(_COLUMNS))
    if table is None:
        return {}
    rows = ([table.cell(row, name) for name in _COLUMNS] for row in table.rows)
    verdicts = {
        Entry(*entry): fold(label) == "correct"
        for *entry, label, whole in rows
        if fold(whole) == "yes" and fold(label) not in _NO_VERDICT
    }
    if not verdicts:
        raise InputError("has no frame whose items are all settled, so nothing can be scored", path)
    return verdicts


def judged_scope(entries: Sequence[Entry], verdicts: Mapping[Entry, bool]) -> Scope:
    # An entry without a part of speech stands for a judged one, and for a correct one if there is any.
    judged = {
        (fold(entry.frame), entry.lemma, pos): entry
        for entry in sorted(verdicts, key=verdicts.__getitem__)
        for pos in ("", entry.pos)
    }
    keys = [judged.get((fold(frame), lemma, pos)) for frame, lemma, pos in entries]
    description = (
        f"Judged items: {len(verdicts):,} in {len({entry.frame for entry in verdicts}):,} fully settled frames. "
        "The figures estimate the whole lexicon only if these were drawn at random"
    )
    return Scope(description, keys, {entry for entry, correct in verdicts.items() if correct})
