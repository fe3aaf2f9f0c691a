import hashlib
from dataclasses import dataclass

from lexapp.errors import InputError
from lexapp.options import LARGEST_SEED, check_options, option

METHODS = {
    "auto": "learned where a reference shares enough verbs with the corpus, and else easylex",
    "easylex": "Gardent's filters: known frames only, and rare frames are shortened",
    "learned": "a classifier fitted to the reference entries of other verbs",
}
OBLIQUES = {
    "auto": "arguments where the corpus marks them; else all in French, German and English, and typical elsewhere",
    "arguments": "only obl:arg",
    "unmarked": "obl:arg and bare obl",
    "all": "every prepositional phrase, obl:mod too",
    "typical": "those whose preposition the verb has twice as often as other verbs do",
}
DEFAULT_THRESHOLDS = {"easylex": 0.03, "learned": 0.33}
LEAST_TRAINING_VERBS = 20


def is_tuning_verb(verb: str) -> bool:
    """The half of all verbs on whose Dicovalence entries the rules and defaults were chosen."""
    return hashlib.sha256(f"halves 2009 {verb}".encode()).digest()[0] % 2 == 0


@dataclass(frozen=True)
class ValencySettings:
    method: str = "auto"
    threshold: float | None = option(
        None,
        "Threshold",
        "A frame’s least share of its verb’s uses (EasyLex) or least probability (learned filter). "
        "Leave it empty for the method’s default.",
        of=float,
        most=1,
    )
    obliques: str = option("auto", "Prepositional phrases that count", choices=OBLIQUES)
    minimum_count: int = option(
        1, "Minimum count", "Verbs that occur less often are left out.", least=1, most=1_000_000
    )
    idioms: bool = option(True, "Idioms and light verbs (tenir compte) are entries of their own")
    seed: int = option(0, "Seed", most=LARGEST_SEED)

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"method must be one of {', '.join(METHODS)}, not “{self.method}”")
        check_options(self)
