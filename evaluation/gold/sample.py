"""A released gold standard, as the scorer takes it."""

from dataclasses import dataclass
from typing import Self

import pyarrow.compute as pc

from annotation.adjudication.consensus import lineage
from annotation.models import Campaign
from annotation.planning.sampling import RandomItems
from evaluation.models import GoldStandard
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.projects.models import Run
from lexapp.scoring.sample import Amended, Drawing, JudgedSample
from lexapp.scoring.wording import counted


@dataclass(frozen=True, kw_only=True)
class GoldSample(JudgedSample):
    gold: GoldStandard
    campaigns: list[Campaign]
    """The first, and then its follow-ups."""

    @classmethod
    def of(cls, gold: GoldStandard, scored: Run) -> Self:
        table = gold.table.select(
            [*Entry._fields, "corrected_lemma", "label", "group", "stratum", "group_settled"]
        )
        whole = table.filter(table["group_settled"])
        labels, groups, strata = (whole[name].to_pylist() for name in ("label", "group", "stratum"))
        kind, campaigns = gold.project.kind, lineage(gold.campaign)
        return cls(
            gold=gold,
            campaigns=campaigns,
            says=kind.says_of_scores,
            accepting=kind.accepting.id,
            labels=dict(zip(table_entries(whole), labels, strict=True)),
            stratum_of=dict(zip(groups, strata, strict=True)),
            corrected=set(table_entries(whole.filter(pc.not_equal(whole["corrected_lemma"], "")))),
            drawing=drawing_of(gold),
            from_scored_run=campaigns[0].run_id in (scored.id, scored.parent_id),
            strata=gold.strata,
            set_aside=len(table) - len(whole),
            amended=_amended(gold, scored, set(groups)),
        )

    @property
    def settlement(self) -> str:
        if not self.gold.unsettled:
            return ""
        unsettled = counted(self.gold.unsettled, "item")
        return f"The gold standard was released with {unsettled} unsettled. {self._partly_settled}"


def drawing_of(gold: GoldStandard) -> Drawing:
    if not gold.is_estimate:
        return Drawing.HARVEST if gold.harvest else Drawing.CHOSEN
    single = gold.campaign.sampling.get("design") == RandomItems.id
    return Drawing.RANDOM_ITEMS if single else Drawing.RANDOM_GROUPS


def _amended(gold: GoldStandard, scored: Run, groups: set[str]) -> Amended | None:
    kind = gold.project.kind
    if not (gold.reference and kind.amending):
        return None
    reference = gold.reference.lexicon.entries
    return Amended(
        [entry for entry in gold.resource.lexicon.entries if kind.group(entry) in groups],
        kind.amending.detail(reference),
        sorted({entry.frame for entry in kind.amending.baseline(scored.kept_entries(), reference)}),
    )
