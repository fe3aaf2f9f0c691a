"""Finds FrameNet's lexical units in the English side of a corpus."""

from collections import defaultdict
from functools import cache

import numpy as np

from lexapp.corpus.arrays import stable_order
from lexapp.corpus.text import PARTICLE, Text
from lexapp.files.removal import mapping_cache
from lexapp.induction.frames.spelling import UnitSpelling
from lexapp.induction.frames.words import Vocabulary, Word, WordTokens, tagged_lemmas, types_with
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.framenet_xml import Unit

# As auxiliaries these evoke nothing; *can* and *must* do.
_TENSE_AUXILIARIES = {"be", "have", "do", "will"}
_LONGEST_GAP = 4


def unit_word(unit: Unit) -> Word:
    return Word(unit.lemma.lower(), unit.pos)


@mapping_cache(2)
def frames_of_words(framenet: FrameNet) -> dict[Word, list[str]]:
    """The paper's fee(f, s). A word without a tag has the frames of all its parts of speech."""
    frames: dict[Word, dict[str, None]] = defaultdict(dict)
    for frame in framenet.frames.values():
        for unit in frame.units:
            word = unit_word(unit)
            frames[word][frame.name] = frames[word._replace(pos="")][frame.name] = None
    return {word: list(names) for word, names in frames.items()}


def english_words(text: Text, framenet: FrameNet, multiword_units: bool) -> WordTokens:
    vocabulary = Vocabulary()
    spell = cache(UnitSpelling(word.lemma for word in frames_of_words(framenet)))
    tagged, examples, of_type = tagged_lemmas(text)
    lowered = [Word(spell(lemma.lower()), pos) for lemma, pos in tagged]
    numbers = vocabulary.numbers(
        word._replace(pos="aux") if auxiliary and word.lemma in _TENSE_AUXILIARIES else word
        for word, auxiliary in zip(lowered, types_with(text, "pos", "AUX")[examples].tolist(), strict=True)
    )
    words = WordTokens(vocabulary, numbers[of_type][text.token_types])
    if multiword_units:
        units = [unit for frame in framenet.frames.values() for unit in frame.units if len(unit.lexemes) > 1]
        _join_multiword_units(words, _UnitFinder(text, lowered, of_type, units), units)
    return words


class _UnitFinder:
    def __init__(self, text: Text, words: list[Word], of_type: np.ndarray, units: list[Unit]) -> None:
        self.text = text
        lexemes = sorted({lexeme.lower() for unit in units for lexeme in unit.lexemes})
        self.codes = {lexeme: code for code, lexeme in enumerate(lexemes)}
        self.lemmas = np.array([self.codes.get(word.lemma, -1) for word in words], np.int32)[of_type]
        forms = [self.codes.get(form.lower(), -1) for form in text.vocabulary("form")]
        self.forms = np.array(forms, np.int32)[text.type_codes("form")]
        self.may_be_verb = types_with(text, "pos", "VERB", "AUX", "")
        self.is_verb = types_with(text, "pos", "VERB", "AUX")
        is_particle = types_with(text, "relation", "prt", PARTICLE)
        self.marks_particles = is_particle.any()
        self.is_preposition = types_with(text, "pos", "ADP") & ~is_particle
        self.in_noun_phrase = types_with(text, "pos", "DET", "ADJ", "NOUN", "PROPN", "PRON", "NUM")
        heads = [self.codes[unit.lexemes[unit.head].lower()] for unit in units]
        head_of_type = np.where(np.isin(self.lemmas, heads), self.lemmas, self.forms)
        tokens = np.flatnonzero(np.isin(head_of_type, heads)[text.token_types]).astype(np.int32)
        found = head_of_type[text.token_types[tokens]]
        order = stable_order(found)
        self.head_tokens = tokens[order]
        self.head_bounds = np.searchsorted(found[order], np.arange(len(lexemes) + 1))

    def find(self, unit: Unit) -> np.ndarray:
        """A row of tokens for each occurrence, in the order of the lexemes."""
        codes = [self.codes[lexeme.lower()] for lexeme in unit.lexemes]
        heads = self.head_tokens[slice(*self.head_bounds[codes[unit.head] :][:2])]
        rows = heads[self.may_be_verb[self._types(heads)] | (unit.pos != "v"), None]
        for code in reversed(codes[: unit.head]):
            rows = rows[self._is(self._types(rows[:, 0] - 1), code)]
            rows = np.column_stack([rows[:, 0] - 1, rows])
        for index in range(unit.head + 1, len(codes)):
            rows = self._extend(rows, codes[index], unit.breaks[index])
        inside = (rows[:, 0] >= 0) & (rows[:, -1] < len(self.text.token_types))
        return rows[inside & (self.text.sentence_of(rows[:, 0]) == self.text.sentence_of(rows[:, -1]))]

    def _extend(self, rows: np.ndarray, code: int, may_break: bool) -> np.ndarray:
        """A gap holds only a short noun phrase: *give the whole idea up*."""
        extended = []
        for gap in range(_LONGEST_GAP + 1 if may_break else 1):
            tokens = rows[:, -1] + 1 + gap
            types = self._types(tokens)
            found = self._is(types, code)
            if gap or (may_break and self.marks_particles):
                # *Put the stress on safety* is no use of *put on*, nor *do in Europe* of *do in*.
                following = self._types(tokens[found] + 1)
                governs = self.in_noun_phrase[following] | self.is_verb[following]
                found[found] = ~(self.is_preposition[types[found]] & governs)
            extended.append(np.column_stack([rows[found], tokens[found]]))
            rows = rows[~found & self.in_noun_phrase.take(types)] if may_break else rows
        return np.concatenate(extended)

    def _types(self, tokens: np.ndarray) -> np.ndarray:
        return self.text.token_types.take(tokens, mode="clip")

    def _is(self, types: np.ndarray, code: int) -> np.ndarray:
        if len(types) > len(self.lemmas) // 16:
            return ((self.lemmas == code) | (self.forms == code)).take(types)
        return (self.lemmas[types] == code) | (self.forms[types] == code)


def _join_multiword_units(words: WordTokens, finder: _UnitFinder, units: list[Unit]) -> None:
    """The longest unit takes its tokens first, and a token belongs to one unit."""
    taken = np.zeros(len(words.of_token), bool)
    parts, heads = [words.parts], [words.heads]
    patterns = {(unit_word(unit), unit.breaks): unit for unit in units}
    for unit in sorted(patterns.values(), key=lambda unit: (-len(unit.lexemes), unit_word(unit))):
        rows = finder.find(unit)
        rows = rows[~taken[rows].any(axis=1)]
        taken[rows] = True
        words.of_token[rows[:, unit.head]] = words.vocabulary.numbers([unit_word(unit)])[0]
        parts.append(np.delete(rows, unit.head, axis=1).ravel())
        heads.append(np.repeat(rows[:, unit.head], len(unit.lexemes) - 1))
    words.attach(np.concatenate(parts), np.concatenate(heads))
