from annotation.models.adjudication import Cause, Decision, DecisionOrigin, Remark
from annotation.models.campaigns import Campaign, CampaignState, Guidelines, Item, ItemOrigin, Purpose, Round
from annotation.models.judgements import Involvement, Judgement, Pin, Release, Seat

__all__ = [
    "Campaign",
    "CampaignState",
    "Cause",
    "Decision",
    "DecisionOrigin",
    "Guidelines",
    "Involvement",
    "Item",
    "ItemOrigin",
    "Judgement",
    "Pin",
    "Purpose",
    "Release",
    "Remark",
    "Round",
    "Seat",
]
