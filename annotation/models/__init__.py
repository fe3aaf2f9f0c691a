from annotation.models.adjudication import Cause, Decision, DecisionOrigin, Discussion, Remark
from annotation.models.campaigns import (
    ITEM_ROUNDS,
    WITHDRAWN,
    Campaign,
    CampaignState,
    Guidelines,
    Item,
    ItemOrigin,
    Purpose,
    Reading,
    Round,
)
from annotation.models.imports import JudgementImport
from annotation.models.judgements import Involvement, Judgement, Pin, ReturnedClaim, Seat

__all__ = [
    "ITEM_ROUNDS",
    "WITHDRAWN",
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
    "Reading",
    "Remark",
    "ReturnedClaim",
    "Round",
    "Seat",
]
