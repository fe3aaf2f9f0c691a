"""The entries that a table's rows speak of."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from annotation.kinds.judging import judging_of
from annotation.models import WITHDRAWN, Round
from lexapp.errors import InputError
from lexapp.files.tables import fold
from lexapp.judgements.columns import read_sheet
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.lexicons.parts_of_speech import framenet_pos, split_unit_name
from lexapp.lexicons.table import COLUMNS
from lexapp.lexicons.typed import FRAME_CHARACTERS, clean_lemma
from lexapp.projects.kinds.kind import Kind
from lexapp.projects.models import Run

OTHER_ROUNDS = (Round.PRACTICE, Round.PILOT, WITHDRAWN)
"""In lexapp's own export, the rows that an import leaves out."""


class EntryFinder:
    """Letter case, spaces in a frame and a missing part of speech are forgiven while one entry fits."""

    def __init__(self, kind: Kind, known: Iterable[Entry], columns: list[str], path: Path) -> None:
        self.frame_key = cache(judging_of(kind).frame_key)
        self.places = {
            field: place
            for place, column in enumerate(columns)
            for field in Entry._fields
            if fold(column) in COLUMNS[field]
        }
        if not {"frame", "lemma"} <= self.places.keys():
            raise InputError("needs columns named “frame” and “lemma”, which say what was judged", path)
        self.known = defaultdict(list)
        for entry in known:
            self.known[self._key(entry)].append(entry)

    def written(self, cells: Sequence[str]) -> Entry:
        frame, lemma = cells[self.places["frame"]], cells[self.places["lemma"]]
        if "pos" in self.places:
            return Entry(frame, lemma, framenet_pos(cells[self.places["pos"]]))
        return Entry(frame, *split_unit_name(lemma))

    def find(self, written: Entry) -> Entry | None:
        alike = self.known.get(self._key(written), [])
        fitting = [entry for entry in alike if written.pos in ("", entry.pos) or not entry.pos]
        fitting = [entry for entry in fitting if entry.lemma == written.lemma] or fitting
        if len(fitting) > 1:
            raise InputError(
                f"“{written.lemma}” fits several items of {written.frame}; "
                "give its part of speech in a column “pos”"
            )
        return fitting[0] if fitting else None

    def _key(self, entry: Entry) -> tuple[str, str]:
        return self.frame_key(entry.frame), " ".join(entry.lemma.casefold().split())


def entries_of_table(path: Path, run: Run) -> list[Entry]:
    """Spelt as the run has them, where it has them."""
    sheet, kind = read_sheet(path), run.project.kind
    names = [column.name for column in sheet.columns]
    candidates = table_entries(run.induction.candidates)
    finder = EntryFinder(kind, candidates, names, path)
    known_frames = run.framenet.imported.frames if run.framenet else ()
    frames = {finder.frame_key(name): name for name in known_frames}
    rounds = [place for place, name in enumerate(names) if fold(name) == "round"]
    entries = set()
    for line, *cells in zip(sheet.lines, *(column.cells for column in sheet.columns), strict=True):
        if any(cells[place] in OTHER_ROUNDS for place in rounds):
            continue
        try:
            written = finder.written(cells)
            frame = frames.setdefault(finder.frame_key(written.frame), written.frame)
            entries.add(finder.find(written) or _new_entry(kind, written._replace(frame=frame)))
        except InputError as error:
            raise InputError(error.cause, path, line) from error
    return sorted(entries)


def _new_entry(kind: Kind, written: Entry) -> Entry:
    lemma = clean_lemma(written.lemma)
    if not (lemma and 0 < len(written.frame) <= FRAME_CHARACTERS):
        raise InputError(f"needs a lemma, and a frame of {FRAME_CHARACTERS} characters at most, on every row")
    return judging_of(kind).imported_entry(written.frame, lemma, written.pos)
