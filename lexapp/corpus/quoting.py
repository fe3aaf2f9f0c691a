"""Single sentences out of a corpus: as they are printed, and as CoNLL-U."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from lexapp.corpus.text import NO_HEAD, Text
from lexapp.files.removal import mapping_cache


def quoted(text: Text, sentence: int, tokens: Iterable[int]) -> tuple[str, list[tuple[int, int]]]:
    """The sentence, and the slices of it that these tokens take. Neighbours share one."""
    span, (printed, surfaces, starts) = text.span(sentence), _printed(text, sentence)
    spans: list[tuple[int, int]] = []
    for place in sorted(token - span.start for token in tokens if span.start <= token < span.stop):
        start, end = _slice(surfaces, starts, place)
        if spans and not printed[spans[-1][1] : start].strip():
            start = spans.pop()[0]
        spans.append((start, end))
    return printed, spans


def token_spans(text: Text, sentence: int) -> list[tuple[int, int]]:
    """Each token's slice of the sentence as `quoted` prints it."""
    _, surfaces, starts = _printed(text, sentence)
    return [_slice(surfaces, starts, place) for place in range(len(surfaces))]


def _printed(text: Text, sentence: int) -> tuple[str, list[str], list[int]]:
    of_type = _surfaces(text)
    surfaces = [of_type[kind] for kind in text.token_types[text.span(sentence)].tolist()]
    return "".join(surfaces).rstrip(), surfaces, [0, *accumulate(map(len, surfaces))]


def _slice(surfaces: list[str], starts: list[int], place: int) -> tuple[int, int]:
    while place and not surfaces[place]:  # The `le` of *du* is printed with its `de`.
        place -= 1
    return starts[place], starts[place] + len(surfaces[place].rstrip())


def conllu_lines(text: Text, sentence: int, notes: Mapping[int, str]) -> Iterator[str]:
    """`notes` go into the last column of their tokens."""
    span, of_type, columns = text.span(sentence), _surfaces(text), _columns(text)
    kinds, heads = text.token_types[span].tolist(), text.heads[span].tolist()
    surfaces = [of_type[kind] for kind in kinds]
    is_parsed = len(heads) == 1 or max(heads) > NO_HEAD
    for number, (kind, head, surface) in enumerate(zip(kinds, heads, surfaces, strict=True), 1):
        last = number
        while surface and last < len(kinds) and not surfaces[last]:
            last += 1
        spacing = "SpaceAfter=No" if surface and not surface[-1].isspace() and last < len(kinds) else ""
        form, analysis, relation = columns[kind]
        if last > number:
            yield "\t".join([f"{number}-{last}", surface.strip(), *"_______", spacing or "_"])
            spacing = ""
        elif surface.strip():
            form = surface.strip()
        misc = "|".join(filter(None, (spacing, notes.get(span.start + number - 1)))) or "_"
        tree = f"{head + 1}\t{relation}" if is_parsed and relation != "_" else "_\t_"
        yield f"{number}\t{form}\t{analysis}\t{tree}\t_\t{misc}"


@mapping_cache(8)
def _surfaces(text: Text) -> list[str]:
    surfaces = text.vocabulary("surface")
    return [surfaces[code] for code in text.type_codes("surface").tolist()]


@mapping_cache(2)
def _columns(text: Text) -> list[tuple[str, str, str]]:
    fields = (
        text.types[name].cast("string").to_pylist()
        for name in ("form", "lemma", "pos", "features", "relation")
    )
    return [
        (form, f"{lemma or '_'}\t{pos or '_'}\t_\t{features or '_'}", relation or "_")
        for form, lemma, pos, features, relation in zip(*fields, strict=True)
    ]
