"""What the corpus settles by itself, whatever a model has learned from other verbs."""

from collections import defaultdict

from scipy.special import betaincinv

from lexapp.corpus.analysis.languages import is_cited
from lexapp.induction.valency.extraction import Extraction
from lexapp.induction.valency.rules import ADJECTIVAL
from lexapp.lexicons.notation import REFLEXIVE, SUBJECT, parse_frame

WELL_ATTESTED = 30
_LEAST_USES = 4
# Uses times share: 7 of 20 are enough, or 80 of 10,000.
_LEAST_WEIGHT = 0.5
# No kind of parsing error makes up more of a verb's uses.
_MOST_NOISE = 0.15
_LEAST_COMPARED = 20
_LONE_USE = 0.6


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
        self._can_compare = len(common) >= _LEAST_COMPARED

    def is_verb(self, verb: str) -> bool:
        """A rare lemma that no word list cites is mostly the tagger's invention: *émergeer*."""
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

    def credit(self, verb: str, uses: int) -> float:
        """One use among many is as likely to be a slip of the parser."""
        return _LONE_USE if uses == 1 and self._totals[verb] >= WELL_ATTESTED / 2 else 1

    def may_infer(self, verb: str, frame: str) -> bool:
        """Not for a verb that had every chance to show it, nor an object for one that never had any."""
        if self._totals[verb] >= WELL_ATTESTED:
            return False
        seen = self._extraction.frames[verb]
        is_pronominal = all(REFLEXIVE in parse_frame(each) for each in seen)
        if is_pronominal and REFLEXIVE not in parse_frame(frame):
            return False
        # Parsers lose complements so often that a real intransitive soon shows.
        if frame == str(SUBJECT):
            return self._totals[verb] < _LEAST_USES
        # *Un sol enduit* is as good as a passive.
        has_participle = self._extraction.cues[verb][ADJECTIVAL] > 0
        return not _is_transitive(frame) or has_participle or any(map(_is_transitive, seen))


def _is_transitive(frame: str) -> bool:
    slots = parse_frame(frame)
    return REFLEXIVE not in slots and any(slot.function == "OBJ" for slot in slots)
