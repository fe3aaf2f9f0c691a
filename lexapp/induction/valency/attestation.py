"""What the corpus settles by itself, whatever a model has learned from other verbs."""

from collections import defaultdict
from itertools import compress

import numpy as np
from scipy.special import betaincinv

from lexapp.corpus.analysis.languages import is_cited
from lexapp.corpus.text import Text
from lexapp.induction.frames.words import type_values, types_with
from lexapp.induction.valency.extraction import Extraction
from lexapp.induction.valency.rules import ADJECTIVAL
from lexapp.lexicons.notation import OBJECT, REFLEXIVE, SUBJECT, format_frame, parse_frame

WELL_ATTESTED = 30
_LEAST_USES = 4
# Uses times share: 7 of 20 are enough, or 80 of 10,000.
_LEAST_WEIGHT = 0.5
# No kind of parsing error makes up more of a verb's uses.
_MOST_NOISE = 0.15
_LEAST_COMPARED = 20
_SLIP, _LOST_LEAD = 0.6, 3


class Attestation:
    def __init__(self, extraction: Extraction) -> None:
        self._extraction = extraction
        self._totals = {verb: extraction.total(verb) for verb in extraction.frames}
        common = [verb for verb, total in self._totals.items() if total >= WELL_ATTESTED]
        shares = defaultdict(list)
        for verb in common:
            for frame, _, size in extraction.frames[verb].values():
                shares[frame].append(size / self._totals[verb])
        # A share that one verb in ten reaches may be the parser's habit.
        rank = len(common) // 10
        self._noise = {frame: sorted(own)[-rank - 1] for frame, own in shares.items() if len(own) > rank}
        unknown = {verb for verb in self._totals if not is_cited(verb, extraction.text.language)}
        # Where the word list lacks most verbs, the text is old or in a dialect.
        self._invented = unknown - set(common) if 2 * len(unknown) < len(self._totals) else set()
        self._invented |= _adjectives(extraction.text) - set(common)
        self._can_compare = len(common) >= _LEAST_COMPARED

    def is_verb(self, verb: str) -> bool:
        """A rare lemma that no word list cites is mostly the tagger's invention: *émergeer*.

        So is one that the corpus nearly always has as an adjective: *originaire*.
        """
        return verb not in self._invented

    def clear_frames(self, verb: str) -> dict[str, float]:
        """Those seen too often to be errors, each with a score from a half to one that grows with its share."""
        total, found = self._totals[verb], {}
        for frame, _, size in self._extraction.frames[verb].values():
            least_share = betaincinv(size, total - size + 1, 0.05) if size >= _LEAST_USES else 0
            noise = min(self._noise.get(frame, 0), _MOST_NOISE) if self._can_compare else _MOST_NOISE
            if least_share > noise and size * least_share >= _LEAST_WEIGHT:
                found[frame] = (1 + size / total) / 2
        return found

    def credit(self, verb: str, frame: str) -> float:
        """Less for what may be a slip of the parser: one use among many, or a far commoner frame cut short."""
        seen, slots = self._extraction.frames[verb], set(parse_frame(frame))
        is_lone = seen[frame].size == 1 and self._totals[verb] >= WELL_ATTESTED / 2
        longer = (format_frame(slots | {lost}) for lost in {OBJECT, REFLEXIVE} - slots)
        most = max((seen[each].size for each in longer if each in seen), default=0)
        return _SLIP if is_lone or most > _LOST_LEAD * (self._extraction.sound[verb, frame] + 0.5) else 1

    def may_infer(self, verb: str, frame: str) -> bool:
        """Not for a verb that had every chance to show it, nor an object for one that hardly had any."""
        if self._totals[verb] >= WELL_ATTESTED:
            return False
        seen = self._extraction.frames[verb]
        is_pronominal = all(REFLEXIVE in parse_frame(each) for each in seen)
        if is_pronominal and REFLEXIVE not in parse_frame(frame):
            return False
        transitive = sum(each.size for each in seen.values() if _is_transitive(each.name))
        # Parsers lose complements so often that a real intransitive soon shows.
        if frame == str(SUBJECT):
            return self._totals[verb] < _LEAST_USES and not transitive
        # *Un sol enduit* is as good as a passive.
        transitive += self._extraction.cues[verb][ADJECTIVAL]
        return not _is_transitive(frame) or transitive >= _MOST_NOISE * self._totals[verb]


def _is_transitive(frame: str) -> bool:
    slots = parse_frame(frame)
    return REFLEXIVE not in slots and any(slot.function == "OBJ" for slot in slots)


def _adjectives(text: Text) -> set[str]:
    uses, lemmas = np.bincount(text.token_types, minlength=len(text.types)), text.type_codes("lemma")
    # An adjective that is a participle has its verb's lemma, but not that form.
    as_cited = np.equal(*(np.array(type_values(text, name), object) for name in ("form", "lemma")))
    as_verb = np.bincount(lemmas, uses * types_with(text, "pos", "VERB"))
    as_adjective = np.bincount(lemmas, uses * types_with(text, "pos", "ADJ") * as_cited)
    return set(compress(text.vocabulary("lemma"), as_adjective > as_verb))
