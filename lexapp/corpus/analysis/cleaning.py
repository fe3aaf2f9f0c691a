"""Raw text without what web pages, PDFs and translation tools leave in it."""

import html
import re
import unicodedata
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from lxml.html import defs as html_names

from lexapp.corpus.analysis.clitics import split_enclitics
from lexapp.corpus.analysis.languages import has_lemma_list, lemma_list
from lexapp.files.text import PLAIN_LETTERS

SOFT_HYPHEN = "\xad"
_NEEDS_A_LOOK = f"[&<\x80-\x9f{''.join(map(chr, PLAIN_LETTERS))}]"
# With its semicolon only: browsers also read `&para` in `a&parameter`.
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_TAG = re.compile(r"(?<!<)<(/?)([A-Za-z][\w:.-]*)((?:\s+[\w:.-]+\s*=[^<>]*+)?\s*/?)>|<!--[^<>]*-->")
_OMEGAT_NAME = re.compile(r"[a-z]+\d+")
_BREAKING_NAMES = html_names.block_tags | {"br", "s", "seg"}
_CONTROL = re.compile("[\x80-\x9f]")
_WORD_WITH_SOFT_HYPHEN = re.compile(rf"(?<![\w-])[\w-]*+{SOFT_HYPHEN}[\w{SOFT_HYPHEN}-]*")


def cleaned(lines: pa.Array, language: str) -> pa.Array:
    """A line of markup alone becomes empty."""
    marked = pc.match_substring_regex(lines, _NEEDS_A_LOOK)
    mended = [_cleaned(line, language) for line in lines.filter(marked).to_pylist()]
    return pc.replace_with_mask(lines, marked, pa.array(mended, lines.type)) if mended else lines


def is_markup(lines: pa.Array) -> np.ndarray:
    """Whether a line holds one tag and nothing else, as Europarl's `<P>` does."""
    return pc.match_substring_regex(lines, "^<[^<>]*>$").to_numpy(zero_copy_only=False)


def unescaped(text: str) -> str:
    if "&" not in text:
        return text
    return (
        unicodedata.normalize("NFC", _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text))
        or text
    )


def is_one_word(first: str, second: str, language: str) -> bool:
    """Whether the word list has what a line's end has split, as in *propo-* and *sition*."""
    return _is_listed(first + second, language) and not _is_listed(f"{first}-{second}", language)


def _cleaned(line: str, language: str) -> str:
    line = unescaped(line)
    line = _TAG.sub(partial(_without_tag, line), line)
    # Quotation marks and dashes of Windows-1252, in text that was once taken for Latin-1.
    line = _CONTROL.sub(lambda control: control[0].encode("latin-1").decode("cp1252", "ignore"), line)
    if SOFT_HYPHEN in line:
        line = _WORD_WITH_SOFT_HYPHEN.sub(lambda word: _hyphenated(word[0], language), line)
    return " ".join(line.translate(PLAIN_LETTERS).split())


def _without_tag(line: str, tag: re.Match[str]) -> str:
    closing, name, rest = tag.groups("")
    is_markup = (
        bool(closing or rest.strip() or not name)
        or name.lower() in html_names.tags
        or _OMEGAT_NAME.fullmatch(name)
        or f"</{name}>" in line
        or line.strip() == tag[0]
    )
    if not is_markup:  # `<Anfang>` may be a quotation.
        return tag[0]
    return " " if name.lower().rstrip("0123456789") in _BREAKING_NAMES else ""


def _hyphenated(word: str, language: str) -> str:
    """Web pages mean a place to break the line, but Europarl means a hyphen: *pouvons-nous*."""
    parts = word.translate(PLAIN_LETTERS | {ord(SOFT_HYPHEN): SOFT_HYPHEN}).split(SOFT_HYPHEN)
    joined, hyphenated = "".join(parts), "-".join(parts)
    if not joined:
        return "-"
    if not all(parts) or _is_listed(joined, language):
        return joined
    is_compound = (
        not joined.isalpha()
        or (not joined.isupper() and any(part[0].isupper() for part in parts[1:]))
        or _is_listed(hyphenated, language)
        or (language == "fr" and len(split_enclitics(hyphenated)) > 1)
        # These languages seldom write two words as one.
        or (language in ("en", "fr") and all(len(part) > 2 and _is_listed(part, language) for part in parts))
    )
    return hyphenated if is_compound else joined


def _is_listed(word: str, language: str) -> bool:
    from lexapp.corpus.analysis.word_lists import is_known  # Most text needs no word list here.

    return has_lemma_list(language) and is_known(word, lemma_list(language))
