"""Small corpora, typed as text."""

import numpy as np
import pyarrow as pa

from lexapp.corpus.concordance.concordance import Concordance
from lexapp.corpus.concordance.sides import Sides
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.hits import HITS, Support
from lexapp.corpus.links import FORWARD, SYMMETRIC, Links
from lexapp.corpus.text import Text, Token


def text(language, sentences):
    """A word is `form`, `form/lemma` or `form/lemma/relation`."""

    def token(word):
        form, lemma, relation = [*word.split("/"), "", ""][:3]
        return Token(form, lemma or form, "", "", relation, f"{form} ")

    return Text.from_sentences(language, [list(map(token, sentence.split())) for sentence in sentences])


def parallel(*pairs):
    """A pair is English, German, and links such as `0-0 1-2`."""
    english, german = text("en", [pair[0] for pair in pairs]), text("de", [pair[1] for pair in pairs])
    links = sorted(
        (english.starts[index] + int(link.split("-")[0]), german.starts[index] + int(link.split("-")[1]))
        for index, pair in enumerate(pairs)
        for link in pair[2].split()
    )
    source, target = np.array(links, np.int32).reshape(-1, 2).T
    flags = np.full(len(source), FORWARD | SYMMETRIC, np.uint8)
    return Corpus(german, english, Links(source, target, flags, np.ones(len(source)), False))


def hit(keyword, marks=None, linked=()):
    marks = marks or {}
    return {"keyword": keyword, "marks": list(marks), "roles": list(marks.values()), "source_marks": linked}


def concordance(corpus, **hits_by_support):
    # The first row belongs to another candidate.
    rows, supports = [hit(0)], []
    for name, hits in hits_by_support.items():
        supports.append(Support(name, len(rows), len(hits)))
        rows += hits
    return Concordance(Sides(corpus), pa.Table.from_pylist(rows, HITS), supports)


def shown(segments):
    return "".join(
        part.text if part.role is None else f"[{part.text}{part.role and ':' + part.role}]"
        for part in segments
    )


def shown_line(line):
    return f"{shown(line.left)}<{line.word}>{shown(line.right)}"
