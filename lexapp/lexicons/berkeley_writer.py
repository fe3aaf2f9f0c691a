"""A lexicon laid out as a release of Berkeley FrameNet."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import deepcopy
from html import escape
from itertools import count
from pathlib import Path
from urllib.parse import quote

from lxml import etree

from lexapp.files.xml import Element, attribute
from lexapp.lexicons.articles import Article, Quotation, grouped
from lexapp.lexicons.berkeley_roles import add_layers, add_valences
from lexapp.lexicons.parts_of_speech import unit_name
from lexapp.lexicons.xml_files import xml_files

NAMESPACE = "http://framenet.icsi.berkeley.edu"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# NLTK's reader opens these whatever it is asked for.
_EMPTY_FILES = {"semTypes.xml": "semTypes", "fulltextIndex.xml": "fulltextIndex"}
_ENDS = ("subFrameName", "superFrameName")
# A sentence's number is its unit's, and then its place among the unit's sentences.
_MOST_SENTENCES = 1000
MOST_EXAMPLES = 100


def berkeley_files(articles: Iterable[Article], release: Path | None) -> Iterator[tuple[str, bytes]]:
    """`release` lends its frames whole, with their relations and the frames that those lead to."""
    for name, root in _documents(articles, release):
        yield name, etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _documents(articles: Iterable[Article], release: Path | None) -> Iterator[tuple[str, Element]]:
    by_frame = grouped(sorted(articles, key=lambda article: article.entry), lambda article: article.frame)
    known, relations = _read(release) if release else ({}, _element(None, "frameRelations"))
    related = _keep_relations(relations, by_frame, known)
    numbers = [number for frame in known.values() if (number := attribute(frame, "ID")).isdecimal()]
    new_numbers, role_numbers = map(str, count(max(map(int, numbers), default=0) + 1)), map(str, count(1))
    frame_index, unit_index = _element(None, "frameIndex"), _element(None, "luIndex")
    for name in sorted({*by_frame, *related}):
        root = known[name] if name in known else _define(_element(None, "frame", name=name), "")
        if not attribute(root, "ID").isdecimal():
            root.set("ID", next(new_numbers))
        for role in root.iterfind("{*}FE"):
            role.set("ID", role.get("ID") or next(role_numbers))
            role.set("abbrev", role.get("abbrev", ""))
        number = attribute(root, "ID")
        role_ids = {attribute(role, "name"): attribute(role, "ID") for role in root.iterfind("{*}FE")}
        _element(frame_index, "frame", ID=number, name=name)
        for article in by_frame.get(name, ()):
            unit = {
                "ID": str(article.id),
                "name": unit_name(article.lemma, article.pos),
                "POS": article.pos.upper(),
                "status": "Created",
            }
            annotated = str(bool(article.sentences)).lower()
            _element(unit_index, "lu", **unit, frameID=number, frameName=name, hasAnnotation=annotated)
            listed = _describe(_element(root, "lexUnit", **unit), article)
            yield f"lu/lu{article.id}.xml", _with_examples(deepcopy(listed), article, number, role_ids)
        yield f"frame/{quote(name, safe='').replace('.', '%2E', name.startswith('.'))}.xml", root
        root.clear()
    yield from {"frameIndex.xml": frame_index, "luIndex.xml": unit_index, "frRelation.xml": relations}.items()
    for file, tag in _EMPTY_FILES.items():
        yield file, _element(None, tag)


def _read(release: Path) -> tuple[dict[str, Element], Element]:
    """Its frames without their English units, and its relations."""
    frames, relations = {}, _element(None, "frameRelations")
    with xml_files(release) as files:
        for file in files:
            if file.path.parent.name == "frame":
                for frame in file.elements("frame"):
                    etree.strip_elements(frame, "{*}lexUnit", "{*}semType")
                    frames[attribute(frame, "name")] = copy = _element(None, "frame")
                    copy.attrib.update({name: attribute(frame, name) for name in ("ID", "name")})
                    copy.extend(list(frame))
            elif file.path.name == "frRelation.xml" and not len(relations):
                relations.extend(map(deepcopy, file.elements("frameRelationType")))
    return frames, relations


def _keep_relations(relations: Element, used: Collection[str], known: Collection[str]) -> set[str]:
    """Drops those that touch no used frame, and returns the frames of the rest."""
    related: set[str] = set()
    for relation_type in relations:
        for relation in relation_type.findall("{*}frameRelation"):
            ends = [attribute(relation, end) for end in _ENDS]
            if any(end in used for end in ends) and all(end in known for end in ends):
                related.update(ends)
            else:
                relation_type.remove(relation)
    return related


def _describe(unit: Element, article: Article) -> Element:
    _define(unit, article.definition)
    size = str(len(article.sentences))
    _element(unit, "sentenceCount", annotated=size, total=size)
    for order, lexeme in enumerate(article.lemma.split(" "), 1):
        _element(unit, "lexeme", order=str(order), POS=article.pos.upper(), name=lexeme)
    return unit


def _with_examples(
    unit: Element, article: Article, frame_number: str, role_ids: Mapping[str, str]
) -> Element:
    unit.attrib.update({"frame": _safe(article.frame), "frameID": frame_number})
    numbered = list(enumerate(article.sentences[:_MOST_SENTENCES], article.id * _MOST_SENTENCES))
    if article.patterns:
        sets = {(each.text, *each.spans): 2 * number + 1 for number, each in numbered}
        add_valences(
            _element,
            unit,
            article.patterns,
            lambda pattern: filter(None, (sets.get((each.text, *each.spans)) for each in pattern.sentences)),
        )
    parts: dict[bool, Element] = {}
    for number, example in numbered:
        if example.automatic not in parts:
            name = "automatic" if example.automatic else "chosen"
            parts[example.automatic] = _element(unit, "subCorpus", name=name)
        _annotate(_element(parts[example.automatic], "sentence", ID=str(number)), example, number, role_ids)
    return unit


def _annotate(sentence: Element, example: Quotation, number: int, role_ids: Mapping[str, str]) -> None:
    _element(sentence, "text").text = _safe(example.text)
    # Readers expect the set of tags first.
    _element(
        _element(sentence, "annotationSet", ID=str(2 * number), status="UNANN"),
        "layer",
        rank="1",
        name="PENN",
    )
    status = (
        "MANUAL"
        if example.corrected or not (example.automatic or example.has_automatic_roles)
        else "AUTO_APP"
    )
    annotation = _element(sentence, "annotationSet", ID=str(2 * number + 1), status=status)
    target = _element(annotation, "layer", rank="1", name="Target")
    for start, end in example.spans:
        _element(target, "label", name="Target", start=str(start), end=str(end - 1))
    add_layers(_element, annotation, example, role_ids)


def _define(parent: Element, definition: str) -> Element:
    """A definition is markup inside XML, so its text is escaped twice."""
    _element(parent, "definition").text = f"<def-root>{escape(_safe(definition), quote=False)}</def-root>"
    return parent


def _element(parent: Element | None, tag: str, **attributes: str) -> Element:
    safe = {name: _safe(value) for name, value in attributes.items()}
    if parent is None:
        return etree.Element(f"{{{NAMESPACE}}}{tag}", safe, {None: NAMESPACE})  # type: ignore[dict-item]
    return etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}", safe)


def _safe(text: str) -> str:
    return text if text.isprintable() else _NOT_IN_XML.sub("\ufffd", text)
