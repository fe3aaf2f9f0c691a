"""FrameNet spells as Americans do, and Europarl as the British: *criticise* has to find *criticize*."""

import re
from collections.abc import Iterable

_AMERICAN = [
    (re.compile(british), american)
    for british, american in {
        r"(?<=\w{3})is(?=(e|ation|ed|er)$)": "iz",
        r"yse$": "yze",
        r"(?<=\w{3})our(?=(able|ably|ite|ing|ed|hood|ful)?$)": "or",
        r"(?<=\w\w[tb])re$": "er",
        r"(?<=\w\w[fc])ence$": "ense",
        r"gramme$": "gram",
        r"dgement$": "dgment",
        r"^enquir": "inquir",
        r"^(fulfil|instal|enrol)$": r"\1l",
    }.items()
]
_ANY_BRITISH = re.compile("|".join(british.pattern for british, _ in _AMERICAN))


class UnitSpelling:
    def __init__(self, lemmas: Iterable[str]) -> None:
        self._lemmas = set(lemmas)
        self._variants = {_american(lemma): lemma for lemma in sorted(self._lemmas)}

    def __call__(self, lemma: str) -> str:
        """The lemma as FrameNet spells it."""
        return lemma if lemma in self._lemmas else self._variants.get(_american(lemma), lemma)


def _american(lemma: str) -> str:
    for british, american in _AMERICAN if _ANY_BRITISH.search(lemma) else ():
        lemma = british.sub(american, lemma)
    return lemma
