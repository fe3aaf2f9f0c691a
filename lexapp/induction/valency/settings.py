import hashlib
from dataclasses import dataclass

from lexapp.errors import InputError

METHODS = {
    "auto": "learned where a reference shares enough verbs with the corpus, and else easylex",
    "easylex": "Gardent's filters: known frames only, and rare frames are shortened",
    "learned": "a classifier fitted to the reference entries of other verbs",
}
OBLIQUES = {
    "auto": "arguments where the corpus tells them from modifiers, and else all",
    "arguments": "only obl:arg",
    "unmarked": "obl:arg and bare obl",
    "all": "every prepositional phrase, obl:mod too",
}
DEFAULT_THRESHOLDS = {"easylex": 0.03, "learned": 0.33}
LEAST_TRAINING_VERBS = 20


def is_tuning_verb(verb: str) -> bool:
    """The half of all verbs on whose Dicovalence entries the rules and defaults were chosen."""
    return hashlib.sha256(f"halves 2009 {verb}".encode()).digest()[0] % 2 == 0


@dataclass(frozen=True)
class ValencySettings:
    method: str = "auto"
    threshold: float | None = None
    """A frame's least share of its verb's uses (easylex) or least probability (learned). None: the default."""
    obliques: str = "auto"
    minimum_count: int = 1
    """Verbs with fewer usable occurrences are left out."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value, options in (("method", self.method, METHODS), ("obliques", self.obliques, OBLIQUES)):
            if value not in options:
                raise InputError(f"{name} must be one of {', '.join(options)}, not “{value}”")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"the threshold must lie between 0 and 1, not {self.threshold}")
        if self.minimum_count < 1:
            raise InputError("the minimum count must be 1 or more")
