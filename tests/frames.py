from itertools import count
from xml.sax.saxutils import escape

import numpy as np
import pytest

from lexapp.corpus.corpus import Corpus
from lexapp.corpus.links import BACKWARD, FORWARD, SYMMETRIC, Links
from lexapp.corpus.text import NO_HEAD, Text, Token
from lexapp.induction.meaning.english import english_uses
from lexapp.induction.meaning.space import FrameSpace
from lexapp.lexicons.framenet import FrameNet, import_framenet

XMLNS = 'xmlns="http://framenet.icsi.berkeley.edu"'


def unit_xml(name, number):
    """`give |up.v` can break before *up*."""
    lemma, pos = name.split(".")
    lexemes = "".join(
        f'<lexeme order="{order}" name="{word.lstrip("|")}" breakBefore="{str("|" in word).lower()}"/>'
        for order, word in enumerate(lemma.split(), 1)
    )
    return f'<lexUnit name="{name.replace("|", "")}" POS="{pos.upper()}" ID="{number}">{lexemes}</lexUnit>'


def example_xml(sentence):
    """The target stands in brackets."""
    start, end = sentence.index("["), sentence.index("]") - 2
    text = escape(sentence.replace("[", "").replace("]", ""))
    layer = f'<layer name="Target"><label start="{start}" end="{end}"/></layer>'
    return f"<sentence><text>{text}</text><annotationSet>{layer}</annotationSet></sentence>"


@pytest.fixture
def release(write, tmp_path):
    def write_release(frames, examples=None):
        numbers = count(1)
        for frame_number, (frame, names) in enumerate(frames.items(), 1):
            units = dict(zip(names, numbers, strict=False))
            body = "".join(unit_xml(*unit) for unit in units.items())
            write(
                f"fndata-1.7/frame/{frame}.xml",
                f'<frame {XMLNS} name="{frame}" ID="{frame_number}">{body}</frame>',
            )
            for name, number in units.items():
                if sentences := (examples or {}).get((frame, name)):
                    body = "".join(map(example_xml, sentences))
                    write(f"fndata-1.7/lu/lu{number}.xml", f"<lexUnit {XMLNS}>{body}</lexUnit>")
        return tmp_path / "fndata-1.7"

    return write_release


@pytest.fixture
def make_framenet(release, tmp_path):
    def make(frames, examples=None):
        import_framenet(release(frames, examples), tmp_path / "framenet")
        return FrameNet.open(tmp_path / "framenet")

    return make


def token(written):
    """`form/POS/lemma/features/relation/head`, of which all but the form can be left out."""
    form, pos, lemma, features, relation, head = [*written.split("/"), "", "", "", "", ""][:6]
    return Token(form, lemma or form, pos, features, relation, f"{form} ", int(head) if head else NO_HEAD)


@pytest.fixture
def make_corpus():
    def make(pairs, language="de", directional=True, numbered=True):
        """Each pair is English, target and links: `0-1` in both directions, `0>1` forward, `0<1` backward.

        A number at the end of each English sentence keeps pairs that are written alike from being repeats.
        """
        if numbered:
            pairs = [(f"{english} {number}", *rest) for number, (english, *rest) in enumerate(pairs)]
        english, target = (
            Text.from_sentences(code, ([token(word) for word in pair[side].split()] for pair in pairs))
            for side, code in enumerate(["en", language])
        )
        flags = {"-": FORWARD | SYMMETRIC | BACKWARD * directional, ">": FORWARD, "<": BACKWARD}
        links = sorted(
            (english.starts[number] + int(link[0]), target.starts[number] + int(link[2]), flags[link[1]])
            for number, pair in enumerate(pairs)
            for link in pair[2].split()
        )
        columns = np.array(links, np.int32).reshape(-1, 3).T
        return Corpus(target, english, Links(*columns, np.ones(len(links), np.float32), directional))

    return make


def toy_encoder(meanings):
    """Stands in for the model. `meanings` gives each word a topic; a word that has none takes its window's."""
    topics = sorted(set(meanings.values()))

    def encode(windows, report):
        vectors = np.zeros((len(windows), len(topics) + 1), np.float32)
        for vector, (text, spans) in zip(vectors, windows, strict=True):
            own = " ".join(text[start:end] for start, end in spans).lower()
            found = [meanings[word] for word in [own, *text.lower().split()] if word in meanings]
            vector[topics.index(found[0]) if found else -1] = 1
        return vectors

    return encode


def toy_space(framenet, release, meanings):
    encode, uses = toy_encoder(meanings), english_uses(framenet, release)
    vectors, counts = encode(uses.windows, None), list(uses.in_running_text.values())
    return FrameSpace.fitted(encode, "toy", framenet, vectors, np.array(uses.units), counts)
