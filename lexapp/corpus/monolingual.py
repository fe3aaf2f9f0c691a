"""A corpus in one language, from any number of files: parsed already, or running text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.analysis.languages import check_lemma_list, has_lemma_list, installed_model
from lexapp.corpus.analysis.texts import analyse
from lexapp.corpus.corpus import TEXT, Corpus
from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.formats.detection import Format, detect_format
from lexapp.corpus.formats.packed import texts_in
from lexapp.corpus.formats.running_text import read_passages
from lexapp.corpus.formats.side import read_side
from lexapp.corpus.text import Field, Text
from lexapp.errors import InputError
from lexapp.files.preview import PREVIEW_CHARACTERS, PREVIEW_ROWS, Preview
from lexapp.languages import check_language, samples
from lexapp.progress import Progress, no_progress

_PARSE_FIELDS: dict[Field, str] = {"relation": "dependencies", "lemma": "lemmas", "pos": "parts of speech"}


@dataclass(frozen=True)
class TextFiles:
    language: str
    paths: Sequence[Path]
    insist: bool = False
    """Take the text for that language, whatever it looks like."""
    parsed: bool = True
    """Otherwise lemmas and tags are enough, which takes a fraction of the time."""
    lemmas_only: bool = False
    tokenized: bool = False


@dataclass(frozen=True)
class _Passages:
    texts: pa.Array
    lengths: np.ndarray


Contents = Iterable[tuple[Path, str, Text | _Passages]]


def read_texts(files: TextFiles) -> Contents:
    """Each file with its format, one at a time."""
    return ((path, *_read(path, files)) for path in _paths(files))


def check_text(files: TextFiles, read: Contents = ()) -> Preview:
    """Reads every file, unless they are `read` already, and analyses none."""
    formats: list[str] = []
    counts: Counter[str] = Counter()
    rows: list[list[str]] = []
    for path, name, content in read or read_texts(files):
        formats.append(name)
        counts["files"] += 1
        if isinstance(content, Text):
            counts.update(sentences=len(content), words=len(content.heads))
            opening = [content.printed(index) for index in range(min(len(content), PREVIEW_ROWS))]
        else:
            counts.update(passages=len(content.texts), words=int(content.lengths.sum()))
            opening = content.texts[:PREVIEW_ROWS].to_pylist()
        rows += [[path.name, text[:PREVIEW_CHARACTERS]] for text in opening]
    notes = []
    if "passages" in counts:
        work = "parsed" if files.parsed else "analysed"
        notes.append(f"Running text will be split into sentences and {work} by {_analyser(files)}.")
    return Preview(
        ", ".join(dict.fromkeys(formats)), dict(counts), ["File", "Text"], rows[:PREVIEW_ROWS], notes
    )


def build_text(
    files: TextFiles, folder: Path, progress: Progress = no_progress, read: Contents = ()
) -> Corpus:
    """Does nothing if `folder` holds the finished text."""
    if not (folder / TEXT).exists():
        contents, paths = [], _paths(files)
        for _, _, content in read or read_texts(files):
            contents.append(content)
            progress("Reading", len(contents) / len(paths))
        parts: list[Text] = []
        # Neighbouring files of running text share shards, since each may be too small to fill one.
        for _, group in groupby(
            contents, lambda each: each.texts.type if isinstance(each, _Passages) else None
        ):
            neighbours = list(group)
            parts += [content for content in neighbours if isinstance(content, Text)]
            if raw := [content for content in neighbours if isinstance(content, _Passages)]:
                parts.append(_analysed(files, raw, progress))
        Text.concatenate(parts).save(folder / TEXT)
    return Corpus.open(folder)


def _paths(files: TextFiles) -> list[Path]:
    if not files.paths:
        raise InputError("a corpus needs at least one file")
    return [text for path in files.paths for text in texts_in(path, files.language)]


def _read(path: Path, files: TextFiles) -> tuple[str, Text | _Passages]:
    match format := detect_format(path):
        case Format.CONLLU | Format.TREETAGGER if not files.parsed:
            side = read_side(path, files.language, tokenized=True)
            if not files.insist:
                check_language(side.samples(), files.language, path)
            return side.format, side.analysed or _Passages(side.sentences, side.lengths)
        case Format.CONLLU | Format.EASY:
            text = _read_parses(path, format, files.language)
            if not files.insist:
                check_language(samples(len(text), text.printed), files.language, path)
            return format.value, text
        case Format.PLAIN:
            passages, is_wrapped = read_passages(path, files.language, by_sentence=not files.parsed)
            if not files.insist:
                check_language(samples(len(passages), passages.__getitem__), files.language, path)
            _analyser(files)
            lengths = np.array([passage.count(" ") + 1 for passage in passages])
            name = "hard-wrapped text" if is_wrapped else "running text"
            texts = pa.array(passages, pa.large_string())
            return name, _Passages(pc.ascii_split_whitespace(texts) if files.tokenized else texts, lengths)
        case _:
            raise InputError(
                f"is {format}, which {'holds no parse' if files.parsed else 'holds two languages'}; "
                "give CoNLL-U, EASy XML or running text",
                path,
            )


def _read_parses(path: Path, format: Format, language: str) -> Text:
    if format is Format.EASY:
        from lexapp.corpus.formats.easy import (
            read_easy,  # Its word lists take a tenth of a small command's time.
        )

        return read_easy(path, language)
    text = read_conllu(path, language)
    for field, missing in _PARSE_FIELDS.items():
        if not text.has(field):
            raise InputError(f"has no {missing}; give a full parse, or plain text for lexapp to parse", path)
    return text


def _analyser(files: TextFiles) -> str:
    """Also checks that it is there."""
    if files.lemmas_only and not files.parsed:
        check_lemma_list(files.language)
        return "simplemma"
    return installed_model(files.language, or_lemmas_only=not files.parsed and has_lemma_list(files.language))


def _analysed(files: TextFiles, parts: list[_Passages], progress: Progress) -> Text:
    texts = pa.concat_arrays([part.texts for part in parts])
    lengths = np.concatenate([part.lengths for part in parts])
    report = partial(progress, "Parsing" if files.parsed else "Analysing")
    tagged = files.parsed or not files.lemmas_only
    return analyse(files.language, texts, lengths, report, tagged=tagged, parsed=files.parsed)
