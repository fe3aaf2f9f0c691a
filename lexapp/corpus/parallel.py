"""A parallel corpus, English and a target language, from the files that users have."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexapp.corpus.analysis.languages import check_lemma_list, has_lemma_list, installed_model
from lexapp.corpus.analysis.texts import analyse
from lexapp.corpus.arrays import offsets
from lexapp.corpus.corpus import LINKS, SOURCE, TEXT, Corpus
from lexapp.corpus.formats.detection import Format, detect_format
from lexapp.corpus.formats.link_files import read_links
from lexapp.corpus.formats.packed import sides_in
from lexapp.corpus.formats.side import Side
from lexapp.corpus.formats.sides import check_different, check_languages, english_is_second, read_sides
from lexapp.corpus.formats.slips import check_in_step
from lexapp.corpus.links import LONGEST_ALIGNED, SYMMETRIC, Links
from lexapp.corpus.repeats import repeated_pairs
from lexapp.corpus.text import Text
from lexapp.errors import InputError
from lexapp.files.preview import PREVIEW_CHARACTERS, PREVIEW_ROWS, Preview
from lexapp.progress import Progress, no_progress

_PREVIEW_LINKS = 4


@dataclass(frozen=True)
class ParallelFiles:
    language: str
    """That of the target. The source is English."""
    source: Path
    target: Path | None = None
    """None where `source` holds both languages."""
    links: Path | None = None
    reverse_links: Path | None = None
    tokenized: bool = False
    link_order: str = "auto"
    lemmas_only: bool = False
    """Look the target's lemmas up, and do without tags: for a language that has no model."""
    insist: bool = False
    """Take the text for the languages that it is given as, whatever it looks like."""


class Contents(NamedTuple):
    source: Side
    target: Side
    links: Links | None
    notes: list[str]


def check_parallel(files: ParallelFiles, read: Contents | None = None) -> Preview:
    """Reads every file, unless they are `read` already, and analyses none."""
    source, target, links, notes = read or read_parallel(files)
    lengths = np.array([source.lengths, target.lengths])
    counts = {
        "sentence pairs": len(source),
        "English words": lengths[0].sum(),
        "target words": lengths[1].sum(),
    }
    counts["empty pairs"] = (lengths.min(axis=0) == 0).sum()
    repeats = repeated_pairs(lengths.min(axis=0) > 0, source.sentences.take, target.sentences.take)
    counts["repeated pairs"] = repeats.sum()
    if repeats.any():
        notes.insert(0, "A repeated pair counts as evidence once.")
    shown = np.flatnonzero(lengths.min(axis=0))[:PREVIEW_ROWS]
    header = ["English", "Translation"]
    rows = [[" ".join(side.words(pair))[:PREVIEW_CHARACTERS] for side in (source, target)] for pair in shown]
    if links is None:
        counts["pairs too long to align"] = (lengths.max(axis=0) > LONGEST_ALIGNED).sum()
        notes.append("lexapp will align the words.")
    else:
        counts["links"] = len(links.source)
        header.append("Some linked words")
        for pair, row in zip(shown, rows, strict=True):
            row.append(_linked_words(source, target, links, pair))
    format = " and ".join(dict.fromkeys([source.format, target.format]))
    return Preview(format, {name: int(count) for name, count in counts.items()}, header, rows, notes)


def build_parallel(
    files: ParallelFiles, folder: Path, progress: Progress = no_progress, read: Contents | None = None
) -> Corpus:
    """Writes the two sides and the links, leaving alone those that `folder` holds already."""
    unfinished = {name for name in (SOURCE, TEXT, LINKS) if not (folder / name).exists()}
    if unfinished - {LINKS} or (unfinished and _link_file(files)):
        progress("Reading", 0)
        _import(files, read or read_parallel(files), folder, unfinished, progress)
        pa.default_memory_pool().release_unused()
    if not (folder / LINKS).exists():
        from lexapp.corpus.alignment.aligner import Tokens, align

        progress("Aligning words", 0)
        texts = Text.open(folder / SOURCE), Text.open(folder / TEXT)
        source, target = (Tokens(text.vocabulary("form"), text.codes("form"), text.starts) for text in texts)
        align(source, target, partial(progress, "Aligning words")).save(folder / LINKS)
    return Corpus.open(folder)


def _import(
    files: ParallelFiles, read: Contents, folder: Path, unfinished: set[str], progress: Progress
) -> None:
    source, target, links, _ = read
    for name, side, language, stage, tagged in (
        (SOURCE, source, "en", "Analysing English", True),
        (TEXT, target, files.language, "Analysing the translation", not files.lemmas_only),
    ):
        if name in unfinished:
            report = partial(progress, stage)
            text = side.analysed or analyse(language, side.sentences, side.lengths, report, tagged=tagged)
            text.save(folder / name)
            del text  # Or it would stay in memory while the other side is analysed.
    if links is not None and LINKS in unfinished:
        links.save(folder / LINKS)


def _link_file(files: ParallelFiles) -> Path | None:
    if files.links or files.target:
        return files.links
    source, target = sides_in(files.source, files.language)
    return source if target is None and detect_format(source) is Format.GIZA else None


def read_parallel(files: ParallelFiles) -> Contents:
    link_file = _link_file(files)
    if files.reverse_links and not link_file:
        raise InputError("reverse links need the links of the other direction too", files.reverse_links)
    source, target = read_sides(
        files.source, files.target, files.language, files.tokenized or bool(link_file)
    )
    notes = []
    check_different(source, target)
    two_files = files.target is not None or source.path != target.path
    if files.language != "en" and english_is_second(source, target, margin=2 * two_files):
        if two_files:
            raise InputError(
                "is the English side; give it as the source, and its translation as the target", target.path
            )
        source, target = target, source
        notes.append("English is the file's second language.")
    source, target = source.cleaned("en"), target.cleaned(files.language)
    if not (source.lengths * target.lengths).any():
        raise InputError("no sentence stands opposite a translation", files.source)
    if not files.insist:
        check_languages(source, target, files.language)
    notes += _analysis_notes(files, source, target) + check_in_step(source, target)
    if link_file is None:
        return Contents(source, target, None, notes)
    links, descriptions = read_links(link_file, files.reverse_links, files.link_order, source, target)
    return Contents(source, target, links, notes + descriptions)


def _analysis_notes(files: ParallelFiles, source: Side, target: Side) -> list[str]:
    """Also checks that the models are there."""
    notes = []
    if source.analysed is None:
        notes.append(f"English will be tagged by {installed_model('en')}.")
    if target.analysed is None and files.lemmas_only:
        check_lemma_list(files.language)
        notes.append("The translation will get lemmas from simplemma, and no parts of speech.")
    elif target.analysed is None:
        model = installed_model(files.language, or_lemmas_only=has_lemma_list(files.language))
        notes.append(f"The translation will be tagged by {model}.")
    return notes


def _linked_words(source: Side, target: Side, links: Links, pair: int) -> str:
    source_start, target_start = offsets(source.lengths[:pair])[-1], offsets(target.lengths[:pair])[-1]
    english, translation = source.words(pair), target.words(pair)
    span = links.within(slice(source_start, source_start + len(english)))
    chosen = links.flags[span] & SYMMETRIC > 0
    positions = zip(
        links.source[span][chosen] - source_start, links.target[span][chosen] - target_start, strict=True
    )
    words = [(english[i], translation[j]) for i, j in positions]
    longest = sorted(words, key=lambda pair: -min(map(len, pair)))[:_PREVIEW_LINKS]
    return ", ".join(f"{word} – {partner}" for word, partner in longest)
