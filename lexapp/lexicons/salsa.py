"""SALSA, the German FrameNet (Burchardt, Erk, Frank, Kowalski, Padó and Pinkal 2006)."""

from collections.abc import Iterator

from lexapp.files.xml import Element, attribute
from lexapp.lexicons.lexicon import Entry

_NOT_FRAMES = {"Support", "Unannotated", "Named_entity"}
# By the start of an STTS tag. Where a target has several words, the first kind that it has decides.
_PARTS_OF_SPEECH = {"VV": "v", "VA": "v", "VM": "v", "N": "n", "ADJ": "a", "ADV": "adv", "AP": "prep"}


def framenet_name(frame: str) -> str:
    """Without the mark of an adapted frame; empty for SALSA's own proto-frames and its markers."""
    return "" if frame.endswith("-salsa") or frame in _NOT_FRAMES else frame.removesuffix("-fnsalsa")


def sentence_entries(sentence: Element) -> Iterator[tuple[Element, Entry]]:
    """Each frame annotated on one `s` of a SALSA/TIGER corpus."""
    words = {word.get("id"): word for word in sentence.iterfind(".//{*}terminals/{*}t")}
    children = {
        node.get("id"): [edge.get("idref") for edge in node.findall("{*}edge")]
        for node in sentence.iterfind(".//{*}nonterminals/{*}nt")
    }
    for frame in sentence.iterfind("{*}sem/{*}frames/{*}frame"):
        for target in frame.findall("{*}target"):
            nodes = _with_descendants([node.get("idref") for node in target.findall("{*}fenode")], children)
            covered = [words[node] for node in nodes if node in words]
            lemma = attribute(target, "lemma") or " ".join(attribute(word, "lemma") for word in covered)
            # In *eine Rolle spielen* under the lemma Rolle, the noun's tag is the one that counts.
            named = [word for word in covered if attribute(word, "lemma").lower() == lemma.lower()]
            tags = [attribute(word, "pos") for word in named or covered]
            kinds = (pos for start, pos in _PARTS_OF_SPEECH.items() for tag in tags if tag.startswith(start))
            pos = next(kinds, "")
            # A participle that serves as an adjective is annotated under its verb: *abgefüllt*.
            if pos == "a" and not named and lemma.endswith("n"):
                pos = "v"
            yield frame, Entry(attribute(frame, "name"), lemma, pos)


def _with_descendants(
    nodes: list[str | None], children: dict[str | None, list[str | None]]
) -> list[str | None]:
    unvisited = dict(children)
    for node in nodes:
        nodes.extend(unvisited.pop(node, []))
    return nodes
