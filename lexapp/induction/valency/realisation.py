"""From the probabilities of frames as a reference writes them to candidates in the full notation."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from lexapp.corpus.hits import Support
from lexapp.induction.valency.attestation import Attestation
from lexapp.induction.valency.easylex import Candidate, shortened
from lexapp.induction.valency.extraction import Extraction
from lexapp.induction.valency.frame_filter import compared_frames
from lexapp.lexicons.notation import (
    IMPERSONAL,
    OBLIQUES,
    Detail,
    Slot,
    format_frame,
    parse_frame,
    prepositional,
    takes_preposition,
)

LEAST_INFERRED = 0.1
"""A frame without any example is no candidate below this probability."""
_RIVAL_SHARE = 0.5
_STEP = 0.001


def realise(
    probabilities: Mapping[str, float],
    extraction: Extraction,
    attestation: Attestation,
    verb: str,
    detail: Detail,
    threshold: float,
) -> list[Candidate]:
    """One verb's candidates: every observed frame, and then those that may be inferred.

    Where several observed frames are cases of one listed frame (`POBJ:PP[sur]` and `POBJ:PP[en]` of
    `POBJ:PP`), those at least half as frequent as the commonest get its probability, and the rest less.
    """
    observed = extraction.frames[verb]
    prepositions = [] if detail is Detail.FULL else _prepositions(observed, extraction.modifiers(verb))
    cases: defaultdict[str, list[Support]] = defaultdict(list)
    for support in observed.values():
        for listed in compared_frames(support.name, detail):
            cases[listed].append(support)
    scores = dict.fromkeys(observed, 0.0) | attestation.clear_frames(verb)
    # A reference has no idioms to learn from, so their uses alone decide.
    is_idiom = verb in extraction.idioms
    if is_idiom:
        commonest = max(observed.values(), key=lambda seen: seen.size)
        scores[commonest.name] = (1 + commonest.size / extraction.total(verb)) / 2
    for listed, probability in () if is_idiom else probabilities.items():
        if listed in cases:
            enough = _RIVAL_SHARE * max(support.size for support in cases[listed])
            for frame, _, size in cases[listed]:
                credit = min(1, size / enough) * attestation.credit(verb, frame)
                scores[frame] = max(scores[frame], probability * credit)
        elif probability >= min(threshold, LEAST_INFERRED):
            inferred = _filled_in(listed, prepositions, detail)
            if inferred and attestation.may_infer(verb, inferred):
                scores[inferred] = max(scores.get(inferred, 0), probability)
    scores = (
        _attested_first(scores, observed, threshold)
        if attestation.is_verb(verb)
        else dict.fromkeys(observed, 0.0)
    )
    kept = {frame for frame, score in scores.items() if score >= threshold}
    supports: dict[str, list[Support]] = {frame: [] for frame in scores}
    for support in observed.values():
        for frame in {support.name, _heir(support.name, kept)} & supports.keys():
            supports[frame].append(support)
    return [Candidate(frame, score, frame in kept, supports[frame]) for frame, score in scores.items()]


def _attested_first(
    scores: Mapping[str, float], observed: Collection[str], threshold: float
) -> dict[str, float]:
    """No inferred frame outranks a kept one that has sentences."""
    ceiling = min((scores[frame] for frame in observed if scores[frame] >= threshold), default=1)
    below = max(threshold, ceiling - _STEP)
    return {frame: score if frame in observed else min(score, below) for frame, score in scores.items()}


def _heir(frame: str, kept: set[str]) -> str:
    """The kept frame that is left when prepositional phrases are taken for modifiers, if there is one."""
    while frame not in kept and (shorter := shortened(frame)):
        removed = set(parse_frame(frame)) - set(parse_frame(shorter))
        if any(slot.function not in OBLIQUES or slot.category != "PP" for slot in removed):
            break
        frame = shorter
    return frame if frame in kept else ""


def _prepositions(observed: Mapping[str, Support], modifiers: Mapping[str, int]) -> list[str]:
    """Those that a POBJ of this verb could have, the likeliest first."""
    counts: Counter[str] = Counter()
    for frame, _, size in observed.values():
        counts.update({slot.preposition: size for slot in parse_frame(frame) if slot.function == "POBJ"})
    others = {marker for marker in modifiers if prepositional(marker).function == "POBJ"}
    return sorted({*counts, *others}, key=lambda marker: (-counts[marker], -modifiers.get(marker, 0), marker))


def _filled_in(listed: str, prepositions: list[str], detail: Detail) -> str | None:
    """None if the frame needs a preposition and the verb was never seen with one."""
    if detail is Detail.FULL:
        return listed
    unused = prepositions[::-1]
    functions = {slot.function for slot in parse_frame(listed)}
    slots = set() if "SUJ" in functions else {IMPERSONAL}
    for slot in parse_frame(listed):
        if slot.function == "ATB":
            slots.add(Slot("ATO" if "OBJ" in functions else "ATS", "XP"))
        elif not takes_preposition(slot.function, slot.category):
            slots.add(slot)
        elif unused and slot.function == "POBJ":
            slots.add(slot._replace(preposition=unused.pop()))
        else:
            return None
    return format_frame(slots)
