"""TreeTagger's output: token, tag and lemma, a token a line."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from lexapp.corpus.formats import MARKUP
from lexapp.corpus.lemmas import normal_lemma
from lexapp.corpus.tagsets import PARTICLE_TAGS, SENTENCE_END_TAGS, universal_features, universal_pos
from lexapp.corpus.text import PARTICLE, Text, Token
from lexapp.corpus.tokenizer import plain_form
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.text import read_text

_LINE = re.compile(r"^.*$", re.MULTILINE)
_ELEMENT = re.compile(r"^ *<(/?)([\w:.-]+)[^\t\n]*?(/?)>[ \t]*$", re.MULTILINE)
_NO_LEMMA = {"<unknown>", "@card@", "@ord@"}


def read_treetagger(path: Path, language: str) -> Text:
    return Text.from_sentences(language, _sentences(read_text(path).rstrip(), path, language))


def _sentences(content: str, path: Path, language: str) -> Iterator[list[Token]]:
    """Markup divides sentences; in a file without any, empty lines do; and else the tag of a full stop."""
    divider, divider_opens = _divider(content)
    by_empty_lines = not divider and bool(re.search(r"\S\s*?\n[ \t]*\n", content))
    read_token = cache(lambda line: _token(line, language))
    sentence: list[Token] = []
    is_open = not divider_opens
    for number, match in enumerate(_LINE.finditer(content), 1):
        line = match[0].strip()
        if not line or MARKUP.match(line):
            ends = bool(divider.match(line)) if divider else by_empty_lines and not line and is_open
        else:
            try:
                token, is_full_stop = read_token(line)
            except InputError as error:
                raise InputError(error.cause, path, number) from None
            sentence.append(token)
            ends = is_full_stop and not divider and not by_empty_lines
        if len(sentence) > limits.SENTENCE_TOKENS:
            raise InputError(limits.SENTENCE_TOO_LONG, path, number)
        if ends:
            if is_open or sentence:
                yield sentence
            sentence, is_open = [], True
    if sentence or divider_opens:
        yield sentence


def _divider(content: str) -> tuple[re.Pattern[str] | None, bool]:
    """The tag that divides sentences, and whether it stands before each rather than after."""
    names: Counter[str] = Counter()
    closed = set()
    for closing, name, empty in map(re.Match.groups, _ELEMENT.finditer(content)):
        names[name] += not closing
        if closing or empty:
            closed.add(name)
    if not names:
        return None, False
    name = "s" if "s" in names else names.most_common(1)[0][0]
    if name != "s" and names[name] == 1:  # One element around the whole text.
        return None, False
    tag = re.escape(name)
    if name in closed:
        return re.compile(rf"</{tag}\s*>|<{tag}(\s[^>]*)?/>"), False
    return re.compile(rf"<{tag}[\s>]"), content.lstrip().startswith("<")


def _token(line: str, language: str) -> tuple[Token, bool]:
    cells = [cell.strip() for cell in line.split("\t")]
    if len(cells) != 3 or not all(cells):
        raise InputError(
            "needs a token, a tag and a lemma with tabs between; run TreeTagger with -token -lemma"
        )
    spelling, tag, lemma = cells
    form = plain_form(spelling)
    lemma = form if lemma in _NO_LEMMA else lemma.split("|")[0]
    pos = universal_pos(language, tag, lemma)
    if pos is None:
        raise InputError(
            f"{tag[:20]!r} is not a TreeTagger tag for the language {language!r}; check the language"
        )
    relation = PARTICLE if tag in PARTICLE_TAGS.get(language, ()) else ""
    lemma = normal_lemma(language, form, lemma, pos)
    return Token(
        form, lemma, pos, universal_features(tag, lemma), relation, f"{spelling} "
    ), tag in SENTENCE_END_TAGS
