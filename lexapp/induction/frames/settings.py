from dataclasses import dataclass

from lexapp.errors import InputError

# The half of ASFALDA's frames, drawn by seed, on which the default score and its cut-off were chosen.
TUNING_FRAMES = frozenset(
    {
        "Appointing",
        "Be_in_agreement_on_action",
        "Be_in_agreement_on_assessment",
        "Bragging",
        "Coming_to_believe",
        "Commerce_collect",
        "Commerce_pay",
        "Earnings_and_losses",
        "Evoking",
        "Explaining_the_facts",
        "Exporting",
        "Importing",
        "Judgment",
        "Judgment_direct_address",
        "Quarreling",
        "Questioning",
        "Referring_by_name",
        "Religious_belief",
        "Renting",
        "Renting_out",
        "Response",
        "Summarizing",
    }
)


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
