"""A gold standard's exported tables, read back with what they say of the sample."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from lexapp.errors import InputError
from lexapp.files.tables import Row, Table, find_header, fold
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import Detail, format_frame, parse_frame
from lexapp.lexicons.table import UNLABELLED, accepts
from lexapp.scoring.sample import Amended, Drawing, JudgedSample
from lexapp.scoring.standard import Claims
from lexapp.scoring.wording import ScoreWording

SEPARATOR = " | "
SAMPLE_COLUMNS = (
    *("sample", "band_size", "in_recall", "unjudged_candidates"),
    *("amended_frames", "amended_detail", "baseline_frames"),
)
_ITEM_COLUMNS = ("frame", "judged_lemma", "judged_pos", "label", "group_settled")
_SPELLINGS = {
    name: (fold(name),) for name in (*_ITEM_COLUMNS, *SAMPLE_COLUMNS, "lemma", "band", "item_origin")
}
_ACCEPTED = "accepted"
_MOST_UNJUDGED = 2_000_000


@dataclass(frozen=True)
class ExportedItems:
    sample: JudgedSample
    in_recall: set[Entry]
    unjudged: Counter[str]
    """For each frame or verb, how many candidates of the sampled run nobody judged."""
    says_how_drawn: bool

    def sample_for(self, listed: Iterable[Entry], group_field: str) -> JudgedSample:
        """It counts as drawn from the lexicon's run, unless the lexicon has entries that this run lacked."""
        own = {entry for entry in listed if getattr(entry, group_field) in self.sample.stratum_of}
        unjudged = Counter(getattr(entry, group_field) for entry in own - self.sample.labels.keys())
        fits = unjudged <= self.unjudged and own & self.sample.labels.keys() <= self.in_recall
        return replace(self.sample, from_scored_run=fits)

    def frame_candidates(self, listed: set[Entry]) -> set[Entry]:
        """The run's unfiltered list. Those of its entries that are only counted get a name that no word has."""
        unnamed = self.unjudged - Counter(entry.frame for entry in listed - self.sample.labels.keys())
        stand_ins = {
            Entry(frame, f"\0{number}") for frame, count in unnamed.items() for number in range(count)
        }
        return self.in_recall | listed | stand_ins


def items_table(rows: list[Row]) -> Table | None:
    return find_header(rows, _SPELLINGS, ("judged_lemma", "group_settled"))


def read_items(table: Table, path: Path, says: ScoreWording, group_field: str) -> ExportedItems:
    if lacking := [name for name in _ITEM_COLUMNS if name not in table.columns]:
        raise InputError(f"holds settled items, but lacks their column `{lacking[0]}`", path)
    labelled = [row for row in table.rows if fold(table.cell(row, "label")) not in UNLABELLED]
    whole = [row for row in labelled if fold(table.cell(row, "group_settled")) == "yes"]
    if not whole:
        raise InputError("has no frame or verb whose items are all settled, so nothing can be scored", path)
    rows = {Entry(*(table.cell(row, name) for name in _ITEM_COLUMNS[:3])): row for row in whole}
    groups = {getattr(entry, group_field): row for entry, row in rows.items()}
    unjudged = Counter(
        {group: _count(table, row, "unjudged_candidates", path) for group, row in groups.items()}
    )
    if unjudged.total() > _MOST_UNJUDGED:
        raise InputError(f"counts more than {_MOST_UNJUDGED:,} unjudged candidates", path)
    drawing = _drawing(table, path)
    sizes = {table.cell(row, "band"): _count(table, row, "band_size", path) for row in labelled}
    sample = JudgedSample(
        says=says,
        accepting=_ACCEPTED,
        labels={
            entry: _ACCEPTED if accepts(table.cell(row, "label"), path, row.line) else ""
            for entry, row in rows.items()
        },
        stratum_of={group: table.cell(row, "band") for group, row in groups.items()},
        corrected={entry for entry, row in rows.items() if table.cell(row, "lemma") not in ("", entry.lemma)},
        drawing=drawing or Drawing.CHOSEN,
        from_scored_run=True,
        strata=sizes if all(sizes.values()) else {},
        set_aside=len(labelled) - len(whole),
        amended=_amended(table, groups, path),
    )
    in_recall = {entry for entry, row in rows.items() if fold(table.cell(row, "in_recall")) != "no"}
    return ExportedItems(sample, in_recall, unjudged, drawing is not None)


def lexicon_claims(rows: list[Row], path: Path) -> Claims | None:
    """What a gold standard's accepted entries alone can be taken for. None for any other lexicon."""
    table = find_header(rows, _SPELLINGS, ("frame", "item_origin", "sample"))
    drawing = table and _drawing(table, path)
    if not drawing:
        return None
    claims = replace(drawing.claims(from_scored_run=False), judged_only=False)
    if drawing in (Drawing.HARVEST, Drawing.RANDOM_ITEMS):
        return replace(claims, no_precision="the file does not tell wrong entries from unjudged ones")
    return claims


def _drawing(table: Table, path: Path) -> Drawing | None:
    stated = {fold(table.cell(row, "sample")) for row in table.rows} - {""}
    if len(stated) > 1 or not stated <= set(Drawing):
        raise InputError(
            f"must have one of these on every row of its column `sample`: {', '.join(Drawing)}", path
        )
    return Drawing(stated.pop()) if stated else None


def _count(table: Table, row: Row, column: str, path: Path) -> int:
    cell = table.cell(row, column) or "0"
    # Spreadsheets and pandas write 6 as 6.0.
    with suppress(ValueError):
        if 0 <= (number := float(cell)) < 1e9 and number.is_integer():
            return int(number)
    raise InputError(f"has “{cell[:40]}” under `{column}`, which is no count", path, row.line)


def _amended(table: Table, verbs: dict[str, Row], path: Path) -> Amended | None:
    first = next(iter(verbs.values()))
    if not (detail := fold(table.cell(first, "amended_detail")).replace(" ", "_").upper()):
        return None
    if detail not in Detail.__members__:
        raise InputError("has an `amended_detail` that lexapp did not write", path, first.line)

    def frames(row: Row, column: str) -> list[str]:
        try:
            return [
                format_frame(parse_frame(each))
                for each in table.cell(row, column).split(SEPARATOR.strip())
                if each
            ]
        except InputError as error:
            raise InputError(error.cause, path, row.line) from error

    entries = [
        Entry(frame, verb, "v") for verb, row in verbs.items() for frame in frames(row, "amended_frames")
    ]
    return Amended(entries, Detail[detail], frames(first, "baseline_frames"))
