from annotation.models.adjudication import Cause, Decision, DecisionOrigin, Discussion, Remark
from annotation.models.campaigns import Campaign, CampaignState, Guidelines, Item, ItemOrigin, Purpose, Round
from annotation.models.imports import JudgementImport
from annotation.models.judgements import Involvement, Judgement, Pin, Release, Seat

__all__ = [
    "Campaign",
    "CampaignState",
    "Cause",
    "Decision",
    "DecisionOrigin",
    "Discussion",
    "Guidelines",
    "Involvement",
    "Item",
    "ItemOrigin",
    "Judgement",
    "JudgementImport",
    "Pin",
    "Purpose",
    "Release",
    "Remark",
    "Round",
    "Seat",
]
