"""A corpus in one language, from any number of files: parsed already, or running text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow as pa

from lexapp.corpus.analysis.languages import installed_model
from lexapp.corpus.analysis.texts import analyse
from lexapp.corpus.corpus import TEXT, Corpus
from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.formats.detection import Format, detect_format
from lexapp.corpus.formats.easy import read_easy
from lexapp.corpus.formats.packed import texts_in
from lexapp.corpus.formats.running_text import read_passages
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


@dataclass(frozen=True)
class _Passages:
    texts: pa.Array
    lengths: np.ndarray


def check_text(files: TextFiles) -> Preview:
    """Reads every file, and analyses none."""
    formats: list[str] = []
    counts: Counter[str] = Counter()
    rows: list[list[str]] = []
    for path in _paths(files):
        name, content = _read(path, files)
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
        notes.append(
            f"Running text will be split into sentences and parsed by {installed_model(files.language)}."
        )
    return Preview(
        ", ".join(dict.fromkeys(formats)), dict(counts), ["File", "Text"], rows[:PREVIEW_ROWS], notes
    )


def build_text(files: TextFiles, folder: Path, progress: Progress = no_progress) -> Corpus:
    """Does nothing if `folder` holds the finished text."""
    if not (folder / TEXT).exists():
        contents, paths = [], _paths(files)
        for path in paths:
            contents.append(_read(path, files)[1])
            progress("Reading", len(contents) / len(paths))
        parts: list[Text] = []
        # Neighbouring files of running text share shards, since each may be too small to fill one.
        for _, group in groupby(contents, type):
            neighbours = list(group)
            parts += [content for content in neighbours if isinstance(content, Text)]
            if raw := [content for content in neighbours if isinstance(content, _Passages)]:
                parts.append(_parse(files.language, raw, progress))
        Text.concatenate(parts).save(folder / TEXT)
    return Corpus.open(folder)


def _paths(files: TextFiles) -> list[Path]:
    if not files.paths:
        raise InputError("a corpus needs at least one file")
    return [text for path in files.paths for text in texts_in(path, files.language)]


def _read(path: Path, files: TextFiles) -> tuple[str, Text | _Passages]:
    match format := detect_format(path):
        case Format.CONLLU | Format.EASY:
            is_easy = format is Format.EASY
            text = (
                read_easy(path, files.language)
                if is_easy
                else _parsed(read_conllu(path, files.language), path)
            )
            if not files.insist:
                check_language(samples(len(text), text.printed), files.language, path)
            return format.value, text
        case Format.PLAIN:
            passages, is_wrapped = read_passages(path, files.language)
            if not files.insist:
                check_language(samples(len(passages), passages.__getitem__), files.language, path)
            installed_model(files.language)
            lengths = np.array([passage.count(" ") + 1 for passage in passages])
            name = "hard-wrapped text" if is_wrapped else "running text"
            return name, _Passages(pa.array(passages, pa.large_string()), lengths)
        case _:
            raise InputError(
                f"is {format}, which holds no parse; give CoNLL-U, EASy XML or running text", path
            )


def _parsed(text: Text, path: Path) -> Text:
    for field, missing in _PARSE_FIELDS.items():
        if not text.has(field):
            raise InputError(f"has no {missing}; give a full parse, or plain text for lexapp to parse", path)
    return text


def _parse(language: str, files: list[_Passages], progress: Progress) -> Text:
    texts = pa.concat_arrays([file.texts for file in files])
    lengths = np.concatenate([file.lengths for file in files])
    return analyse(language, texts, lengths, partial(progress, "Parsing"), parsed=True)
