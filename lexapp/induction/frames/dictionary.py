"""Lexical units looked up in a bilingual dictionary: the paper's baseline, and a source of any run's candidates."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.arrays import group_sum, offsets
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.hits import HITS
from lexapp.errors import InputError
from lexapp.induction.frames.candidates import candidate_counts, candidate_table
from lexapp.induction.frames.english import frames_of_words
from lexapp.induction.frames.evidence import Evidence, WordPairs
from lexapp.induction.frames.filters import BD, FRD, POS
from lexapp.induction.frames.pairs import TranslationPairs, translation_pairs
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.frames.spelling import UnitSpelling
from lexapp.induction.frames.words import Vocabulary, Word, WordTokens
from lexapp.induction.result import Induction
from lexapp.lexicons.dictionaries import Dictionary, Translation
from lexapp.lexicons.framenet import FrameNet

_NO_UNITS = "The dictionary translates none of FrameNet's lexical units; is one side English?"
_PICKED_EXAMPLES = 20
_PREPOSITIONS = {
    "about",
    "against",
    "as",
    "at",
    "for",
    "from",
    "in",
    "into",
    "of",
    "on",
    "to",
    "upon",
    "with",
}


def induce_from_dictionary(
    framenet: FrameNet, dictionary: Dictionary, corpus: Corpus | None = None
) -> Induction:
    """A translation counts as one pair. A corpus gives the concordances, and tags where the dictionary has none."""
    units = frames_of_words(framenet)
    translations = unit_translations(dictionary, units)
    found = None if corpus is None else translation_pairs(framenet, corpus, FrameSettings())
    if found is not None:
        tags = dict(_by_frequency(found.target)[0])
        translations = [row._replace(pos=row.pos or tags.get(row.target, "")) for row in translations]
    listed = sorted({(Word(english, pos), Word(target, pos)) for english, target, pos in translations})
    targets, once = Vocabulary(), np.ones(len(listed), np.int64)
    evidence = _evidence(framenet, listed, targets)
    if not len(evidence.pair):
        raise InputError(_NO_UNITS)
    hits, starts, sizes = (
        (HITS.empty_table(), 0 * once, 0 * once) if found is None else _hits(found, listed, units)
    )
    candidates = candidate_table(evidence, framenet, starts, sizes)
    # The baseline is the whole list: the default cut-off is made for counts from a corpus.
    candidates = candidates.append_column("kept", [np.ones(len(candidates), bool)])
    unavailable = {
        BD.id: "A dictionary has no word alignment.",
        FRD.id: "A dictionary has no sentences to disambiguate.",
    }
    if not any(word.pos for word in targets):
        unavailable[POS.id] = "The dictionary gives no parts of speech."
    summary = {
        "counts": {
            "translations of lexical units": len(np.unique(evidence.pair)),
            "supporting links": len(hits),
        }
        | candidate_counts(candidates),
        "framenet": framenet.release,
        "unavailable_filters": unavailable,
    }
    return Induction(candidates, hits, summary)


def dictionary_candidates(framenet: FrameNet, translations: list[Translation], words: WordTokens) -> pa.Table:
    """Scored as links are, with how common each sense is in place of a context. New words join `words`."""
    frequent = [known for known, uses in zip(*_by_frequency(words), strict=True) if uses]
    # As the corpus has the word, whatever its case and whichever of the two lacks a tag.
    cited = {(lemma.lower(), tag): Word(lemma, pos) for lemma, pos in frequent for tag in (pos, "")}
    untagged = {lemma.lower(): Word(lemma, pos) for lemma, pos in frequent if not pos}
    tags = defaultdict(set)
    for lemma, pos in frames_of_words(framenet):
        tags[lemma].update([pos] if pos else [])
    listed = set()
    for english, target, pos in translations:
        # Where neither the dictionary nor the corpus tells, the English unit's one part of speech does.
        likely = pos or ("".join(tags[english]) if len(tags[english]) == 1 else "")
        word = cited.get((target.lower(), pos)) or untagged.get(target.lower()) or Word(target, likely)
        listed.add((Word(english, pos or word.pos), word))
    evidence = _evidence(framenet, sorted(listed), words.vocabulary)
    if not len(evidence.pair):
        raise InputError(_NO_UNITS)
    weights = _sense_weights(framenet, evidence)
    evidence.expected[:] = weights / group_sum(evidence.pair, weights)
    nothing = np.zeros(len(listed), np.int64)
    return candidate_table(evidence, framenet, nothing, nothing)


def _sense_weights(framenet: FrameNet, evidence: Evidence) -> np.ndarray:
    """Lexicographers pick sentences for every sense, so one of theirs counts far less than one in running text."""
    senses = {
        unit.id: (unit.lemma.lower(), frame.name)
        for frame in framenet.frames.values()
        for unit in frame.units
    }
    counts: defaultdict[tuple[str, str], float] = defaultdict(float)
    examples = framenet.examples.group_by(["unit_id", "document"], use_threads=False).aggregate(
        [([], "count_all")]
    )
    for unit_id, document, count in zip(*examples.to_pydict().values(), strict=True):
        counts[senses[unit_id]] += count if document else count / _PICKED_EXAMPLES
    rows = zip(evidence.source.tolist(), evidence.frame.tolist(), strict=True)
    return 1 + np.array(
        [counts[evidence.pairs.english[word].lemma, evidence.frames[frame]] for word, frame in rows]
    )


def _evidence(framenet: FrameNet, listed: list[tuple[Word, Word]], targets: Vocabulary) -> Evidence:
    english, once = Vocabulary(), np.ones(len(listed), np.int64)
    source, target = english.numbers(pair[0] for pair in listed), targets.numbers(pair[1] for pair in listed)
    return Evidence.of(WordPairs(list(english), list(targets), source, target, once, once), framenet, 1)


def listed_pairs(translations: list[Translation], pairs: WordPairs) -> np.ndarray:
    """For each pair of words, whether the dictionary has it."""
    listed = {(english, target.lower()) for english, target, _ in translations}
    targets = [word.lemma.lower() for word in pairs.targets]
    words = zip(pairs.source.tolist(), pairs.target.tolist(), strict=True)
    return np.array(
        [(pairs.english[source].lemma, targets[target]) in listed for source, target in words], bool
    )


def unit_translations(dictionary: Dictionary, units: Iterable[Word]) -> list[Translation]:
    """With English first, whichever way round the dictionary runs, and spelt as FrameNet's units are.

    Words that translate no unit are left out.
    """
    lemmas = {unit.lemma for unit in units}
    listed = pa.array(lemmas, pa.string())
    first, second = dictionary.table["english"], dictionary.table["target"]
    found = [pc.is_in(pc.utf8_lower(side.unique()), listed).true_count for side in (first, second)]
    english, target = (second, first) if found[1] > found[0] else (first, second)
    spell = UnitSpelling(lemmas)
    encoded = pc.utf8_lower(english).combine_chunks().dictionary_encode()
    headwords = pa.array([_headword(words, lemmas, spell) for words in encoded.dictionary.to_pylist()])
    table = pa.table(
        [headwords.take(encoded.indices), target, dictionary.table["pos"]], list(Translation._fields)
    )
    table = table.filter(pc.is_in(target, target.filter(pc.is_in(table["english"], listed))))
    return replace(dictionary, table=table).translations()


def _headword(english: str, lemmas: Container[str], spell: UnitSpelling) -> str:
    """*Insist on* is FrameNet's *insist*, but *bring about* is a unit itself."""
    word, _, last = english.rpartition(" ")
    headword = word if word and last in _PREPOSITIONS and english not in lemmas else english
    return headword if " " in headword else spell(headword)


def _by_frequency(words: WordTokens) -> tuple[list[Word], list[int]]:
    """The commonest last, with their uses."""
    known, uses = list(words.vocabulary), np.bincount(words.of_token, minlength=len(words.vocabulary))
    order = np.argsort(uses, kind="stable")
    return [known[number] for number in order], uses[order].tolist()


def _hits(
    found: TranslationPairs, listed: list[tuple[Word, Word]], units: Container[Word]
) -> tuple[pa.Table, np.ndarray, np.ndarray]:
    """The corpus's links between the listed words, and for each listed pair its rows among them."""
    english, targets, links = list(found.english.vocabulary), list(found.target.vocabulary), found.links
    words = zip(links.source.tolist(), links.target.tolist(), strict=True)
    runs = {(english[source], targets[target]): run for run, (source, target) in enumerate(words)}
    # Either side of the corpus may be without tags. The last place, -1, stands for "no run".
    run_of_pair = np.array(
        [
            max(runs.get((one, other), -1) for one in _either(source) for other in _either(target))
            if source in units
            else -1
            for source, target in listed
        ]
    )
    used = np.isin(np.arange(len(links.sizes)), run_of_pair)
    sizes = np.append(links.sizes * used, 0)
    return found.hits(used), offsets(sizes)[:-1][run_of_pair], sizes[run_of_pair]


def _either(word: Word) -> set[Word]:
    return {word, Word(word.lemma, "")}
