from lexapp.entries.models.editions import Edition
from lexapp.entries.models.entries import Action, Change, Example, Feed, LexiconEntry, Look, Status

__all__ = ["Action", "Change", "Edition", "Example", "Feed", "LexiconEntry", "Look", "Status"]
