"""How the annotated sentences of a Berkeley FrameNet release express their frame elements."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lexapp.files.removal import mapping_cache
from lexapp.files.store import read_arrow, write_arrow
from lexapp.files.xml import Element, attribute
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.xml_files import XmlFile, xml_files

Span = tuple[int, int]
Elements = dict[str, dict[str, bool]]
"""For each frame its elements, the core ones first, and whether they are core."""
SUBJECT, OBJECT, SECOND_NOUN, ATTRIBUTE = "subject", "object", "second noun", "attribute"
OBJECT_BESIDE_CLAUSE = "object beside a clause"
"""That of *ask her to help* has another role than that of *ask a favour*."""
CLAUSE, INFINITIVE = "clause", "infinitive"
POSSESSOR, COMPOUND, ADJECTIVE, SUPPORTED = "possessor", "compound", "adjective", "subject of a support verb"
BEARER = "bearer"
"""What an adjective is said of."""
PREPOSITIONAL = "+"
"""Before a preposition, it makes the name of a position."""
PERSON, NAME, NUMBER, EVENT, THING = FILLERS = ("person", "name", "number", "event", "thing")
PHRASE_WORDS = 5

_WORD = re.compile(r"\S+")
_HAVE = re.compile(
    r"(?i)(?:\b(?:have|has|had|having)|'ve|'d)(?: +(?:not|n't|also|never|just|already|\w+ly))* +$"
)
_BE = re.compile(r"(?i)\b(?:be|is|are|am|was|were|been|being)(?: +(?:not|n't|also|never|\w+ly))* +$")
_PERSONS = frozenset("i me my you your he him his she her we us our who whom".split())  # noqa: SIM905
_CLAUSES = {
    **dict.fromkeys(
        ["Sfin", "Swhether", "Sinterrog", "Sforto", "Sbrst", "Sto", "Sing", "Sun", "QUO"], CLAUSE
    ),
    **dict.fromkeys(["VPto", "VPbrst", "VPing"], INFINITIVE),
}


class Realisation(NamedTuple):
    role: str
    position: str
    """As in the active voice."""
    filler: str
    """One of `FILLERS`."""
    phrase: str
    """Its words as far as its head."""


@mapping_cache(4)
def elements_of(framenet: FrameNet, release: Path) -> Elements:
    """Read once, and kept beside the import, which has only the core ones."""
    path = framenet.folder / "elements.arrow"
    if not path.exists():
        with xml_files(release) as files:
            frames = (
                each for file in files if file.path.parent.name == "frame" for each in file.elements("frame")
            )
            found = {attribute(frame, "name"): _elements(frame) for frame in frames}
        write_arrow(path, pa.table({}), elements={name: found[name] for name in framenet.frames})
    return read_arrow(path)[1]["elements"]


def _elements(frame: Element) -> dict[str, bool]:
    roles = {
        attribute(role, "name"): role.get("coreType", "").startswith("Core")
        for role in frame.iterfind("{*}FE")
    }
    central_first = sorted(roles.items(), key=lambda each: not each[1])
    # A pattern and a table of roles part their items with these.
    return {name: is_core for name, is_core in central_first if re.fullmatch("[^,;:=]+", name)}


def valences_path(framenet: FrameNet) -> Path:
    # The number goes up when the reading changes, so that no stale file is used.
    return framenet.folder / "valences-1.arrow"


def english_counts(framenet: FrameNet, frame: str) -> tuple[Counter[str], dict[str, dict[str, Counter[str]]]]:
    """Each unit's sentences, and how often it has each role in each position. Empty until the tables are read."""
    sentences, counts = Counter[str](), dict[str, dict[str, Counter[str]]]()
    if valences_path(framenet).exists():
        table = read_arrow(valences_path(framenet))[0].select(
            ["frame", "unit", "sentence", "role", "position"]
        )
        rows = table.filter(pc.equal(table["frame"], frame))
        sentences.update(rows.group_by(["unit", "sentence"]).aggregate([])["unit"].to_pylist())
        cells = rows.group_by(["unit", "role", "position"], use_threads=False).aggregate([([], "count_all")])
        for unit, role, position, count in zip(*cells.to_pydict().values(), strict=True):
            counts.setdefault(unit, {}).setdefault(role, Counter())[position] = count
    return sentences, counts


def read_realisations(file: XmlFile, pos: str) -> Iterator[list[Realisation]]:
    """For each annotated sentence in the file of a unit with this part of speech."""
    for sentence in file.elements("sentence"):
        text, tags = sentence.findtext("{*}text") or "", {}
        for annotation in sentence.iterfind("{*}annotationSet"):
            layers = {
                layer.get("name"): _labels(layer) for layer in annotation if layer.get("rank", "1") == "1"
            }
            if tagged := layers.get("BNC") or layers.get("PENN"):
                tags = {start: tag.upper() for (start, _), tag in tagged.items()}
            if layers.get("Target") and layers.get("FE") and layers.get("GF"):
                yield _realisations(text, tags, layers, pos)


def shortened(words: list[str]) -> str:
    """A phrase's first word, which may be a preposition, and its last ones."""
    return " ".join(words if len(words) <= PHRASE_WORDS else [words[0], *words[1 - PHRASE_WORDS :]])


def _labels(layer: Element) -> dict[Span, str]:
    offsets = ((label.get("start", ""), label.get("end", ""), label.get("name", "")) for label in layer)
    return {
        (int(start), int(end) + 1): name
        for start, end, name in offsets
        if start.isdecimal() and end.isdecimal() and len(start + end) < 18
    }


def _realisations(
    text: str, tags: dict[int, str], layers: dict[str | None, dict[Span, str]], pos: str
) -> list[Realisation]:
    functions, categories = layers["GF"], layers.get("PT", {})
    passive = (
        pos == "v" and "Obj" not in functions.values() and _is_passive(text, tags, min(layers["Target"]))
    )
    found: dict[tuple[str, str], Realisation] = {}
    # Of a relative pronoun and its antecedent, the first says more.
    for span, role in sorted(layers["FE"].items()):
        words = [(word[0], tags.get(word.start(), "")) for word in _WORD.finditer(text, *span)]
        category = categories.get(span, "")
        if words and (position := _position(pos, functions.get(span, ""), category, words[0][0].lower())):
            if passive:
                position = {SUBJECT: OBJECT, f"{PREPOSITIONAL}by": SUBJECT}.get(position, position)
            found.setdefault((role, position), Realisation(role, position, *_filler(words, category)))
    return list(found.values())


def _is_passive(text: str, tags: dict[int, str], target: Span) -> bool:
    before, tag = text[max(target[0] - 40, 0) : target[0]], tags.get(target[0], "")
    if _BE.search(before):
        return not text[slice(*target)].endswith("ing")
    return tag.startswith(("VVN", "VBN")) and not _HAVE.search(before)


def _position(pos: str, function: str, category: str, first_word: str) -> str:
    if function in ("Ext", "Head") and pos != "v":
        return BEARER if pos == "a" else SUPPORTED
    if function == "Ext":
        return SUBJECT
    if category.startswith("PP"):
        return PREPOSITIONAL + first_word if first_word.isalpha() else ""
    if category in _CLAUSES:
        return _CLAUSES[category]
    if pos == "n":
        return (
            POSSESSOR
            if function == "Gen"
            else {"N": COMPOUND, "NP": COMPOUND, "AJP": ADJECTIVE}.get(category, "")
        )
    return OBJECT if function == "Obj" else {"NP": SECOND_NOUN, "AJP": ATTRIBUTE}.get(category, "")


def _filler(words: list[tuple[str, str]], category: str) -> tuple[str, str]:
    if category in _CLAUSES or category in ("PPing", "PPinterrog"):
        return EVENT, " ".join(word for word, _ in words[:PHRASE_WORDS])
    # The head is the last of the first nouns.
    is_noun = [tag.startswith("N") for _, tag in words]
    head = is_noun.index(True) if any(is_noun) else len(words) - 1
    while head + 1 < len(words) and is_noun[head + 1]:
        head += 1
    word, tag = words[head]
    phrase = shortened([word for word, _ in words[: head + 1]])
    if word.lower() in _PERSONS:
        return PERSON, phrase
    if any(letter.isdigit() for letter in phrase):
        return NUMBER, phrase
    return NAME if tag.startswith(("NP", "NNP")) else THING, phrase
