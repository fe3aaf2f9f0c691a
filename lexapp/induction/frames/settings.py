from dataclasses import dataclass

from lexapp.options import check_options, option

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


@dataclass(frozen=True, kw_only=True)
class WordSettings:
    """What counts as one word of the target language."""

    separable_verbs: bool = option(True, "Separable verbs (schlägt … vor)")
    reflexive_verbs: bool = option(True, "Reflexive verbs (se plaindre)")
    expressions: bool = option(True, "Expressions (tenir compte)")

    def __post_init__(self) -> None:
        check_options(self)


@dataclass(frozen=True)
class FrameSettings(WordSettings):
    minimum_pairs: int = option(
        5,
        "Minimum pairs",
        "A word with fewer links to English lexical units is not in the paper’s list (NoF).",
        least=1,
        most=1_000_000,
    )
    multiword_units: bool = option(True, "English multiword units (give up)")
    use_encoder: bool = option(True, "Use the encoder, if it has been fetched")
