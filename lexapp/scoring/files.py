"""One file scored against another. Their content tells the kind of lexicon, and whether the second holds judgements."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from lexapp.errors import InputError
from lexapp.files.tables import find_header, fold
from lexapp.files.text import suffix
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.table import read_lexicon_table, table_rows
from lexapp.lexicons.valency_references import as_valency_lexicon, has_valency_frames, read_native_format
from lexapp.lexicons.xml_files import is_collection
from lexapp.scoring.exported import ExportedItems, items_table, lexicon_claims, read_items
from lexapp.scoring.frames.scope import frame_scope
from lexapp.scoring.frames.scorer import FrameScorer
from lexapp.scoring.scorer import Scorer
from lexapp.scoring.standard import Claims
from lexapp.scoring.valency.scorer import ValencyScorer
from lexapp.scoring.wording import OF_FRAMES, OF_VERBS

_ONLY_ACCEPTED = (
    "The reference is a gold standard’s lexicon, so whatever it lacks in scope counts as wrong. Its settled items "
    "give the report’s figures."
)
_DRAWING_UNKNOWN = (
    "The file does not say how its sample was drawn, so it counts as picked by hand. Download it again."
)
_OTHER_RUN = (
    "The lexicon is not from the run that was sampled. For the report’s recall, give its --candidates."
)


@dataclass(frozen=True)
class Reference:
    kind: str
    lexicon: Lexicon
    """Of settled items, the accepted ones."""
    items: ExportedItems | None = None
    claims: Claims | None = None
    """For a gold standard's lexicon."""

    @property
    def notes(self) -> list[str]:
        if self.items:
            return [] if self.items.says_how_drawn else [_DRAWING_UNKNOWN]
        return [_ONLY_ACCEPTED] if self.claims else []


@dataclass(frozen=True)
class Scored:
    scorer: Scorer
    listed: set[Entry]
    """The lexicon's entries in scope, as they are compared."""
    scope: str
    out_of_scope: int
    unmatched_frames: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_any_lexicon(path: Path) -> tuple[str, Lexicon]:
    if not _is_xml(path):
        if native := read_native_format(path):
            return "valency", native
        table = read_lexicon_table(path)
        if has_valency_frames(table):
            return "valency", as_valency_lexicon(table, path)
    return "frame", read_frame_reference(path)


def read_reference(path: Path) -> Reference:
    if _is_xml(path):
        return Reference(*read_any_lexicon(path))
    if native := read_native_format(path):
        return Reference("valency", native)
    rows = table_rows(path)
    if (table := items_table(rows)) is None:
        return Reference(*read_any_lexicon(path), claims=lexicon_claims(rows, path))
    of_verbs = has_valency_frames(Lexicon([Entry(table.cell(row, "frame"), "") for row in table.rows], ""))
    items = read_items(table, path, *((OF_VERBS, "lemma") if of_verbs else (OF_FRAMES, "frame")))
    accepted = Lexicon(sorted(items.sample.labelled(items.sample.accepting)), "Settled items")
    return Reference("valency" if of_verbs else "frame", accepted, items)


def score_frames(
    entries: list[Entry],
    reference: Reference,
    framenet: Collection[str] | None,
    candidates: list[Entry] | None,
) -> Scored:
    """`candidates` are the unfiltered list that the lexicon was cut from; by default, that of the sampled run."""
    if reference.items is None:
        scope = frame_scope(entries, reference.lexicon, framenet)
        listed = set(filter(None, scope.keys))
        frames = {entry.frame for entry in listed | scope.reference}
        claims = reference.claims or Claims()
        scorer = FrameScorer.against_reference(reference.lexicon.entries, scope.reference, frames, claims)
        return Scored(scorer, listed, scope.description, scope.keys.count(None), scope.unmatched_frames)
    sample = reference.items.sample
    names = {fold(frame): frame for frame in sample.stratum_of}

    def as_judged(given: list[Entry]) -> list[Entry]:
        return [
            sample.counterpart(Entry(name, *word))
            for frame, *word in given
            if (name := names.get(fold(frame)))
        ]

    keys = as_judged(entries)
    unfiltered = {*keys, *as_judged(candidates or [])}
    sample = reference.items.sample_for(unfiltered, "frame")
    scorer = FrameScorer.against_judgements(
        sample, reference.items.frame_candidates(unfiltered) if candidates is None else unfiltered
    )
    notes = [_OTHER_RUN] if candidates is None and not sample.from_scored_run else []
    return Scored(scorer, set(keys), sample.description, len(entries) - len(keys), notes=notes)


def score_valency(
    entries: list[Entry], reference: Reference, candidates: list[Entry] | None = None
) -> Scored:
    if reference.items:
        sample = reference.items.sample_for(entries, "lemma")
        scorer = ValencyScorer.against_judgements(entries, sample, [*entries, *(candidates or [])])
    else:
        scorer = ValencyScorer(entries, reference.lexicon.entries, reference.claims or Claims())
    shared, yardstick = scorer.standard.groups, scorer.yardstick
    scope = (
        f"{len(shared):,} shared verbs (of {len(scorer.verbs):,}, and of {len(yardstick.verbs):,} in the reference), "
        f"at {yardstick.detail.description}"
    )
    scope = f"{scorer.sample.description}; {scope}" if scorer.sample else scope
    return Scored(scorer, scorer.listed, scope, sum(entry.lemma not in shared for entry in entries))


def beyond_samples(path: Path) -> set[Entry]:
    """In a run's own table, the candidates that are neither in NoF nor kept. No evaluation asks about them."""
    columns = {name: (fold(name),) for name in (*Entry._fields, "filter_nof", "kept")}
    table = (
        None if _is_xml(path) or read_native_format(path) else find_header(table_rows(path), columns, columns)
    )
    if table is None:
        return set()
    rows = (
        row
        for row in table.rows
        if not any(table.cell(row, name).startswith("1") for name in ("filter_nof", "kept"))
    )
    return {Entry(*(table.cell(row, name) for name in Entry._fields)) for row in rows}


def require_kind(kind: str, reference: Reference, path: Path) -> None:
    if kind != reference.kind:
        raise InputError(f"is a {kind} lexicon, but the reference is a {reference.kind} lexicon", path)


def _is_xml(path: Path) -> bool:
    return is_collection(path) or suffix(path) == ".xml"
