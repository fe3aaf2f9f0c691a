"""What is said of scores, in whole sentences for each kind of lexicon."""

from dataclasses import dataclass


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@dataclass(frozen=True)
class ScoreWording:
    group: str
    """What is sampled together, to be `counted`."""
    weighted: str
    weighted_in_part: str
    weighting_gap: str
    picked_by_hand: str
    partly_settled: str
    brackets: str
    intervals: str
    pooled: str


OF_FRAMES = ScoreWording(
    group="frame",
    weighted="weighted by band",
    weighted_in_part="weighted by band ({covered} of {all} bands)",
    weighting_gap="The weighted figures stand for only {covered:,} of the {all:,} frames that the sample was drawn "
    "from, since no frame is scored in: {empty}.",
    picked_by_hand="These frames were picked by hand. The figures hold for them alone and are no estimate of the "
    "run’s quality. For that, judge a random sample.",
    partly_settled="Only fully settled frames are scored, which leaves out {items} too.",
    brackets="Brackets hold 95% intervals, from a jackknife over frames.",
    intervals="Intervals are 95% intervals from a jackknife over frames.",
    pooled="Pooled over these frames, the default lexicon has precision {precision}, recall {recall} and F {f1}.",
)
OF_VERBS = ScoreWording(
    group="verb",
    weighted="weighted by cell",
    weighted_in_part="weighted by cell ({covered} of {all} cells)",
    weighting_gap="The weighted figures stand for only {covered:,} of the {all:,} verbs that the sample was drawn "
    "from, since no verb is scored in: {empty}.",
    picked_by_hand="These verbs were picked by hand. The figures hold for them alone and are no estimate of the "
    "run’s quality. For that, judge a random sample.",
    partly_settled="Only fully settled verbs are scored, which leaves out {items} too.",
    brackets="Brackets hold 95% intervals, from a jackknife over verbs.",
    intervals="Intervals are 95% intervals from a jackknife over verbs.",
    pooled="Pooled over these verbs, the default lexicon has precision {precision}, recall {recall} and F {f1}.",
)
