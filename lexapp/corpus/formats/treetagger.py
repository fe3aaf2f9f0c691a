"""TreeTagger's output: token, tag and lemma, a token a line. Further columns are ignored."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from lexapp.corpus.analysis.cleaning import unescaped
from lexapp.corpus.analysis.lemmas import normal_lemma, with_settled_lemmas
from lexapp.corpus.analysis.tagsets import PARTICLE_TAGS, SENTENCE_END_TAGS, universal_features, universal_pos
from lexapp.corpus.analysis.tokenizer import plain_form
from lexapp.corpus.formats.detection import MARKUP
from lexapp.corpus.text import PARTICLE, Text, Token
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.survey import Bounds
from lexapp.files.text import read_text

_LINE = re.compile(r"^.*$", re.MULTILINE)
_ELEMENT = re.compile(r"^ *<(/?)([\w:.-]+)[^\t\n]*?(/?)>[ \t]*$", re.MULTILINE)


def read_treetagger(path: Path, language: str) -> Text:
    sentences = _sentences(read_text(path, Bounds(lines=limits.TOKEN_LINES)).rstrip(), path, language)
    return with_settled_lemmas(Text.from_sentences(language, sentences))


def _sentences(content: str, path: Path, language: str) -> Iterator[list[Token]]:
    """Markup divides sentences; in a file without any, empty lines do; and else the tag of a full stop."""
    divider, divider_opens = _divider(content)
    by_empty_lines = not divider and bool(re.search(r"\n[ \t]*\n", content.lstrip()))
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
    if "<" not in content:
        return None, False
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
    if len(cells) < 3 or not all(cells[:3]):
        raise InputError(
            "needs a token, a tag and a lemma with tabs between; run TreeTagger with -token -lemma"
        )
    spelling, tag, lemma = unescaped(cells[0]), cells[1], cells[2]
    # Some tools write the lemma before the tag.
    if universal_pos(language, tag, "") is None and universal_pos(language, lemma, ""):
        tag, lemma = lemma, tag
    form = plain_form(spelling)
    pos = universal_pos(language, tag, "être" if "être" in lemma.split("|") else lemma)
    if pos is None:
        raise InputError(
            f"{tag[:20]!r} is not a TreeTagger tag for the language {language!r}; check the language"
        )
    relation = PARTICLE if tag in PARTICLE_TAGS.get(language, ()) else ""
    lemma = normal_lemma(language, form, lemma, pos)
    return Token(
        form, lemma, pos, universal_features(tag, lemma), relation, f"{spelling} "
    ), tag in SENTENCE_END_TAGS
