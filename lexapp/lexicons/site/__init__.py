"""A lexicon as web pages that work from a folder: a page for each word and frame, and a search."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from importlib.resources import files

from lexapp.lexicons.articles import (
    Article,
    Imprint,
    Pattern,
    Quotation,
    grouped,
    labelled_html,
    marked_html,
    role_html,
)
from lexapp.lexicons.citation import in_prose
from lexapp.lexicons.framenet_roles import Elements
from lexapp.lexicons.framenet_xml import Frame
from lexapp.lexicons.headwords import search_key
from lexapp.lexicons.patterns import slot_in_words, valences_of

_ASSETS = ("site.css", "site.js")


def site_files(
    articles: Sequence[Article], imprint: Imprint, frames: Mapping[str, Frame], elements: Elements
) -> Iterator[tuple[str, bytes]]:
    """`articles` are in the order of a dictionary. `frames` are FrameNet's, if the lexicon uses them."""
    site = _Site(imprint, frames, elements)
    words = grouped(articles, lambda article: article.lemma)
    by_frame = dict(sorted(grouped(articles, lambda article: article.frame).items()))
    by_letter: dict[str, list[str]] = {}
    for lemma in words:
        by_letter.setdefault(search_key(lemma).strip()[:1].upper() or "…", []).append(lemma)
    yield site.home(len(articles), len(words), by_letter, by_frame)
    yield from (site.letter(letter, lemmas) for letter, lemmas in by_letter.items())
    yield from (site.word(lemma, own) for lemma, own in words.items())
    yield from (site.frame(name, own) for name, own in by_frame.items())
    # A script, since a page that was opened as a file may not fetch another.
    found = [
        [name, search_key(name), _address(folder, name)]
        for folder, names in (("words", words), ("frames", by_frame))
        for name in names
    ]
    yield "index.js", f"const INDEX = {json.dumps(found, separators=(',', ':'))};\n".encode()
    yield from ((name, (files(__name__) / name).read_bytes()) for name in _ASSETS)


class _Site:
    def __init__(self, imprint: Imprint, frames: Mapping[str, Frame], elements: Elements) -> None:
        self.imprint, self.frames, self.elements = imprint, frames, elements
        self.in_language = f'lang="{escape(imprint.language)}" dir="auto"'

    def home(
        self, entries: int, words: int, letters: Iterable[str], frames: Mapping[str, list[Article]]
    ) -> tuple[str, bytes]:
        imprint = self.imprint
        listed = (
            f"<li>{_link('frames', name, '')} <small>{len(own):,}</small>" for name, own in frames.items()
        )
        return self._page(
            "index.html",
            imprint.title,
            f"<h1 dir=auto>{escape(imprint.title)}</h1>",
            f"<p class=quiet>Entries: {entries:,}. Words: {words:,}. Frames: {len(frames):,}.</p>",
            f"<p class=letters>{' '.join(_link('letters', letter, '') for letter in letters)}</p>",
            f"<h2>Frames</h2><ul class=columns>{''.join(listed)}</ul>",
            f"<h2 id=credits>Citation and credits</h2><p dir=auto>{escape(in_prose(imprint))}</p>",
            '<p><a href="citation.bib">BibTeX</a> · <a href="CITATION.cff">CFF</a></p>',
            *(f"<p dir=auto>{escape(credit)}</p>" for credit in imprint.credits),
            f"<p class=quiet>SHA-256 of the edition’s table: <code>{imprint.checksum}</code></p>",
        )

    def letter(self, letter: str, lemmas: list[str]) -> tuple[str, bytes]:
        listed = "".join(f"<li>{_link('words', lemma)}" for lemma in lemmas)
        body = f"<h1>{escape(letter)}</h1><ul class=columns {self.in_language}>{listed}</ul>"
        return self._page(_address("letters", letter), letter, body)

    def word(self, lemma: str, articles: list[Article]) -> tuple[str, bytes]:
        heading = f"<h1 {self.in_language}>{escape(lemma)}</h1>"
        return self._page(
            _address("words", lemma),
            lemma,
            heading,
            "<ol class=senses>",
            *map(self._sense, articles),
            "</ol>",
        )

    def frame(self, name: str, articles: list[Article]) -> tuple[str, bytes]:
        own = (
            f'<li><a href="../{_address("words", each.lemma)}#entry-{each.id}">{escape(each.lemma)}</a> {_pos(each)}'
            for each in articles
        )
        body = [f"<h2>Words</h2><ul class=columns {self.in_language}>{''.join(own)}</ul>"]
        if frame := self.frames.get(name):
            elements = (
                f"<dt>{escape(role)}<dd>{escape(meaning)}" for role, meaning in frame.core_elements.items()
            )
            body = [
                f"<p>{escape(frame.definition)}</p>",
                *body,
                f"<h2>English units</h2><p>{escape(', '.join(unit.name for unit in frame.units))}</p>",
                f"<h2>Core elements</h2><dl>{''.join(elements)}</dl>",
            ]
        return self._page(_address("frames", name), name, f"<h1>{escape(name)}</h1>", *body)

    def _sense(self, article: Article) -> str:
        texts = {"wording": article.wording, "definition": article.definition, "note": article.note}
        parts = [f"<p class={name} dir=auto>{escape(text)}</p>" for name, text in texts.items() if text]
        if article.translations:
            parts.append(f"<p class=quiet>English: {escape(', '.join(article.translations))}</p>")
        roles = list(self.elements.get(article.frame, ()))
        parts += (self._example(each, roles) for each in article.examples)
        if article.patterns:
            parts += ["<h3>Valence patterns</h3>", *(self._pattern(each, roles) for each in article.patterns)]
        lines = f" · corpus lines: {article.frequency:,}" if article.frequency else ""
        head = f"<h2>{_pos(article)} {_link('frames', article.frame)} <small>entry {article.id}{lines}</small></h2>"
        return f'<li id="entry-{article.id}">{head}{"".join(parts)}'

    def _pattern(self, pattern: Pattern, roles: Sequence[str]) -> str:
        ways = " ".join(
            role_html(role, roles, f" {escape(slot_in_words(slot))}") if role else "reflexive"
            for slot, role in valences_of(pattern.name)
        )
        counted = f"<small>lines: {pattern.lines:,} · {pattern.standing}</small>"
        sentences = "".join(self._example(each._replace(english=""), roles) for each in pattern.sentences)
        return f"<details><summary>{ways} {counted}</summary>{sentences}</details>"

    def _example(self, example: Quotation, roles: Sequence[str]) -> str:
        english = (
            example.english and f"<p class=quiet>{marked_html(example.english, example.english_spans)}</p>"
        )
        origin = escape(example.source) + ", chosen automatically" * example.automatic
        origin += ", automatic roles" * example.has_automatic_roles
        text = labelled_html(example, roles)
        return f"<blockquote><p {self.in_language}>{text}</p>{english}<small>{origin}</small></blockquote>"

    def _page(self, address: str, title: str, *body: str) -> tuple[str, bytes]:
        up, imprint = "../" * address.count("/"), self.imprint
        page = (
            '<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content="width=device-width">'
            f'<title>{escape(title)}</title><link rel=stylesheet href="{up}site.css">'
            f'<script src="{up}index.js" defer></script><script src="{up}site.js" defer></script>'
            f'<header><a href="{up}index.html" dir=auto>{escape(imprint.title)}</a>'
            '<input type=search placeholder="Search" aria-label="Search words and frames" dir=auto></header>'
            f'<ul id=found class=columns aria-live=polite data-root="{up}" hidden></ul><main>{"".join(body)}</main>'
            f"<footer>Version {escape(imprint.version)} · {escape(imprint.licence)} · "
            f'<a href="{up}index.html#credits">Citation and credits</a></footer></html>'
        )
        return address, page.encode()


def _pos(article: Article) -> str:
    return article.pos and f"<i>{escape(article.pos)}.</i>"


def _link(folder: str, name: str, up: str = "../") -> str:
    return f'<a href="{up}{_address(folder, name)}">{escape(name).replace(",", ",<wbr>")}</a>'


@lru_cache(maxsize=4096)
def _address(folder: str, name: str) -> str:
    """The same in every edition. The number parts names that a file system takes for one, or reserves."""
    plain = re.sub(
        "[^a-z0-9]+", "-", unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    )
    return f"{folder}/{plain[:40].strip('-')}-{hashlib.sha256(name.encode()).hexdigest()[:12]}.html".replace(
        "/-", "/"
    )
