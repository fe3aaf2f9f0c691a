from dataclasses import dataclass

from lexapp.errors import InputError


@dataclass(frozen=True)
class FrameSettings:
    minimum_pairs: int = 5
    """Target words with fewer links to lexical units give no candidates."""
    multiword_units: bool = True
    """*Give up* is one English word, not a use of *give*."""
    separable_verbs: bool = True
    """*Schlägt … vor* is *vorschlagen*."""
    reflexive_verbs: bool = True
    """*Se plaindre* is a word apart from *plaindre*."""

    def __post_init__(self) -> None:
        if self.minimum_pairs < 1:
            raise InputError("The minimum number of translation pairs must be 1 or more.")
