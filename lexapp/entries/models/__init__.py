from lexapp.entries.models.editions import Edition
from lexapp.entries.models.entries import Action, Change, Example, Feed, LexiconEntry, Look, Status
from lexapp.entries.models.roles import Correction, PatternRun, PatternVerdict

__all__ = [
    "Action",
    "Change",
    "Correction",
    "Edition",
    "Example",
    "Feed",
    "LexiconEntry",
    "Look",
    "PatternRun",
    "PatternVerdict",
    "Status",
]
