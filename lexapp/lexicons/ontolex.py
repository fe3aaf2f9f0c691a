"""A lexicon in OntoLex-Lemon, as Turtle, with SynSem for valency.

rdflib writes each term. The statements go out a word at a time, since a whole graph is many times as slow.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from urllib.parse import quote

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, XSD, Literal, URIRef

from lexapp.errors import InputError
from lexapp.lexicons.articles import Article, Imprint, Pattern, Quotation, grouped
from lexapp.lexicons.citation import LICENCES
from lexapp.lexicons.framenet_xml import Frame
from lexapp.lexicons.notation import ANY_PLACE, Slot, is_valency_frame, parse_frame
from lexapp.lexicons.patterns import pattern_in_words, valences_of

_PREFIXES = {
    **{name: f"http://www.w3.org/ns/lemon/{name}#" for name in ("ontolex", "synsem", "lime", "lexicog")},
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    **{"dct": str(DCTERMS), "owl": str(OWL), "rdf": str(RDF), "rdfs": str(RDFS), "skos": str(SKOS)},
}
_PARTS_OF_SPEECH = {
    **{"v": "verb", "n": "noun", "a": "adjective", "adv": "adverb", "prep": "preposition", "num": "numeral"},
    **{"c": "coordinatingConjunction", "scon": "subordinatingConjunction", "art": "determiner"},
    **{"pron": "pronoun", "intj": "interjection", "part": "particle"},
}
_FUNCTIONS = {
    **{"SUJ": "subject", "OBJ": "directObject", "AOBJ": "indirectObject"},
    "POSS": "possessiveAdjunct",
    **dict.fromkeys(["DEOBJ", "POBJ"], "prepositionalObject"),
    **dict.fromkeys(["ATS", "ATO", "ATB"], "attributiveArg"),
}
_ESCAPES = str.maketrans({"~": "%7E", ".": "%2E", "-": "%2D"})
_NEW_LINE = " ;\n    "
Property = tuple[str, str]


def turtle(articles: Sequence[Article], imprint: Imprint, known: Mapping[str, Frame]) -> Iterator[str]:
    """`known` are FrameNet's frames, if the lexicon uses them."""
    for prefix, namespace in {"": imprint.namespace, **_PREFIXES}.items():
        yield f"@prefix {prefix}: {URIRef(namespace).n3()} .\n"
    language = imprint.language
    words = grouped(articles, lambda article: _name("word", article.lemma, article.pos))
    yield _about(":lexicon", [*_lexicon(imprint), *(("lime:entry", word) for word in words)])
    for word, senses in words.items():
        yield _about(word, [*_word(senses[0].lemma, senses[0].pos, language), *_links(senses)])
        for article in senses:
            yield _about(f":entry-{article.id}", _entry(article, word, language))
            yield from _slots(f":entry-{article.id}", _slots_of(article.frame))
            yield from _patterns(article)
    frames = sorted({article.frame for article in articles})
    for frame in (frame for frame in frames if not is_valency_frame(frame)):
        named = [("a", "ontolex:LexicalConcept"), ("skos:prefLabel", _text(frame, "en"))]
        yield _about(
            _name("frame", frame),
            [*named, ("skos:definition", _text(known[frame].definition if frame in known else "", "en"))],
        )
    valences = {
        (each.frame, own)
        for each in articles
        for pattern in each.patterns
        for own in valences_of(pattern.name)
    }
    for frame, role in sorted({(frame, own.role) for frame, own in valences if own.role}):
        about = [
            ("a", "rdf:Property"),
            ("rdfs:label", _text(role, "en")),
            ("dct:isPartOf", _name("frame", frame)),
        ]
        yield _about(_name("role", frame, role), about)
    slots = [*(slot for frame in frames for slot in _slots_of(frame)), *(own.slot for _, own in valences)]
    for marker in sorted(set(map(_marker, slots)) - {""}):
        yield _about(_name("marker", marker), _word(marker, "prep", language))


def _lexicon(imprint: Imprint) -> Iterator[Property]:
    yield from (
        ("a", "lime:Lexicon"),
        ("lime:language", _text(imprint.language)),
        ("dct:title", _text(imprint.title)),
    )
    yield from (("dct:creator", _text(author)) for author in imprint.authors)
    address = LICENCES.get(imprint.licence)
    yield "dct:license", URIRef(address).n3() if address else _text(imprint.licence)
    yield "owl:versionInfo", _text(imprint.version)
    yield "dct:issued", Literal(imprint.date, datatype=XSD.date).n3()
    yield "dct:identifier", _text(f"sha256:{imprint.checksum}")
    yield from (("dct:rights", _text(credit)) for credit in imprint.credits)


def _word(lemma: str, pos: str, language: str) -> Iterator[Property]:
    yield "a", f"ontolex:LexicalEntry, ontolex:{'MultiwordExpression' if ' ' in lemma else 'Word'}"
    yield (
        "ontolex:canonicalForm",
        _node([("a", "ontolex:Form"), ("ontolex:writtenRep", _text(lemma, language))]),
    )
    if pos in _PARTS_OF_SPEECH:
        yield "lexinfo:partOfSpeech", f"lexinfo:{_PARTS_OF_SPEECH[pos]}"


def _links(senses: list[Article]) -> Iterator[Property]:
    for each in senses:
        if is_valency_frame(each.frame):
            yield "synsem:synBehavior", f":entry-{each.id}"
        else:
            yield from (
                ("ontolex:sense", f":entry-{each.id}"),
                ("ontolex:evokes", _name("frame", each.frame)),
            )
            yield from (("synsem:synBehavior", _pattern_name(each, pattern)) for pattern in each.patterns)


def _entry(article: Article, word: str, language: str) -> Iterator[Property]:
    if is_valency_frame(article.frame):
        yield from (("a", "synsem:SyntacticFrame"), ("skos:notation", _text(article.frame)))
        yield "rdfs:label", _text(article.wording)
        yield from _arguments(f":entry-{article.id}", _slots_of(article.frame))
        yield "skos:scopeNote", _text(article.note)
        example = "skos:example"
    else:
        yield from (("a", "ontolex:LexicalSense"), ("ontolex:isSenseOf", word))
        yield "ontolex:isLexicalizedSenseOf", _name("frame", article.frame)
        yield "ontolex:usage", article.note and _node([("rdf:value", _text(article.note))])
        example = "lexicog:usageExample"
    yield "skos:definition", _text(article.definition)
    yield from ((example, _example(each, language)) for each in article.examples)


def _arguments(frame: str, slots: Sequence[Slot]) -> Iterator[Property]:
    """Each has a name, so that SynSem's general property and LexInfo's special one lead to the same node."""
    for number, slot in enumerate(slots):
        argument = f"{frame}-argument-{number}"
        yield "synsem:synArg", argument
        if slot.function in _FUNCTIONS:
            yield f"lexinfo:{_FUNCTIONS[slot.function]}", argument


def _slots(frame: str, slots: Sequence[Slot]) -> Iterator[str]:
    for number, slot in enumerate(slots):
        marker = _marker(slot)
        yield _about(
            f"{frame}-argument-{number}",
            [
                ("a", "synsem:SyntacticArgument"),
                ("skos:notation", _text(str(slot))),
                ("synsem:marker", marker and _name("marker", marker)),
            ],
        )


def _patterns(article: Article) -> Iterator[str]:
    """Each is a syntactic frame. SynSem gives a sense one map, which leads from its roles to all their arguments."""
    links = []
    for pattern in article.patterns:
        name, valences = _pattern_name(article, pattern), valences_of(pattern.name)
        slots, standing = [each.slot for each in valences], ("skos:editorialNote", _text(pattern.standing))
        said = [
            ("skos:notation", _text(pattern.name)),
            ("rdfs:label", _text(pattern_in_words(pattern.name), "en")),
        ]
        counted = [("dct:extent", str(pattern.lines)), standing]
        yield _about(name, [("a", "synsem:SyntacticFrame"), *said, *counted, *_arguments(name, slots)])
        yield from _slots(name, slots)
        links += [
            [
                ("a", "synsem:OntoMap"),
                ("ontolex:reference", _name("role", article.frame, role)),
                ("synsem:objOfProp", f"{name}-argument-{number}"),
                standing,
            ]
            for number, (_, role) in enumerate(valences)
            if role
        ]
    if links:
        own = [("a", "synsem:OntoMap"), ("synsem:ontoMapping", f":entry-{article.id}")]
        yield _about(f":entry-{article.id}-map", [*own, *(("synsem:submap", _node(each)) for each in links)])


def _pattern_name(article: Article, pattern: Pattern) -> str:
    """The same in every edition."""
    return f":entry-{article.id}-pattern-{hashlib.sha256(pattern.name.encode()).hexdigest()[:10]}"


def _slots_of(frame: str) -> Sequence[Slot]:
    try:
        return parse_frame(frame) if is_valency_frame(frame) else ()
    except InputError:  # An imported item may be in a notation of its own.
        return ()


def _marker(slot: Slot) -> str:
    return "" if slot.preposition == ANY_PLACE else slot.preposition


def _example(example: Quotation, language: str) -> str:
    return _node(
        [
            ("a", "lexicog:UsageExample"),
            ("rdf:value", _text(example.text, language)),
            ("rdf:value", _text(example.english, "en")),
            ("dct:source", _text(example.source)),
            ("skos:editorialNote", _text("automatic" * example.automatic)),
        ]
    )


def _about(subject: str, properties: Iterable[Property]) -> str:
    return f"\n{subject} {_listed(properties, _NEW_LINE)} .\n"


def _node(properties: Iterable[Property]) -> str:
    return f"[ {_listed(properties, ' ; ')} ]"


def _listed(properties: Iterable[Property], between: str) -> str:
    return between.join([f"{predicate} {value}" for predicate, value in properties if value])


@lru_cache(maxsize=1024)
def _text(text: str, language: str | None = None) -> str:
    return text and Literal(text, language).n3()


def _name(*parts: str) -> str:
    """A local name may hold percent escapes, but no tilde and no final dot."""
    return ":" + "-".join(quote(part, safe="").translate(_ESCAPES) for part in parts)
