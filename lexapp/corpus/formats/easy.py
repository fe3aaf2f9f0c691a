"""EASy XML, the chunks and relations that Gardent's parser wrote, read as Universal Dependencies."""

from collections.abc import Iterator
from pathlib import Path

from lexapp.corpus.formats.easy_tree import Chunk, Relation, Sentence, to_tokens
from lexapp.corpus.text import Text, Token
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.files.xml import Element, attribute, content, read_elements

_HREF = "{http://www.w3.org/1999/xlink}href"


def read_easy(path: Path, language: str) -> Text:
    """A relation that points at nothing is passed over, as the campaign's own files have some."""
    if language != "fr":
        raise InputError("is EASy XML, which annotates French; choose French as its language", path)
    text = Text.from_sentences(language, _sentences(path))
    if not len(text.heads):
        raise InputError("holds no EASy sentence (an <E> element with <F> words)", path)
    return text


def _sentences(path: Path) -> Iterator[list[Token]]:
    for element in read_elements(path, "E"):
        forms = [form for form in element.iter("{*}F") if content(form).strip()]
        if len(forms) > limits.SENTENCE_TOKENS:
            raise InputError(limits.SENTENCE_TOO_LONG, path, element.sourceline)  # type: ignore[arg-type]
        if forms:
            yield to_tokens(_sentence(element, forms))


def _sentence(element: Element, forms: list[Element]) -> Sentence:
    places = {form: place for place, form in enumerate(forms)}
    named: dict[str, int | Chunk] = {attribute(form, "id"): place for form, place in places.items()}
    chunks = []
    for group in element.iter("{*}Groupe"):
        if members := [places[form] for form in group.iterchildren("{*}F") if form in places]:
            chunks.append(Chunk(attribute(group, "type").upper(), members))
            named[attribute(group, "id")] = chunks[-1]
    named.pop("", None)
    relations = []
    for relation in element.iter("{*}relation"):
        ends = {
            str(end.tag).rpartition("}")[2]: named[target]
            for end in relation.iterchildren("{*}*")
            if (target := attribute(end, _HREF)) in named
        }
        relations.append(Relation(attribute(relation, "type").upper().replace("_", "-"), ends))
    return Sentence(
        [" ".join(content(form).replace("_", " ").split()) or "_" for form in forms], chunks, relations
    )
