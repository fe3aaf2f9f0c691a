"""Lexicons from corpora. For a notebook, these functions take files and return pandas frames:

read_lexicon, induce_frames, induce_valency, roles, score and agreement. A mistake in the input raises InputError.
"""

from importlib import import_module
from typing import Any

from lexapp.errors import InputError

__version__ = "0.1.0"

# Imported when first used, since every command starts here.
_MODULES = {
    "read_lexicon": "lexicons",
    "induce_frames": "frames",
    "induce_valency": "valency",
    "roles": "arguments",
    "score": "scores",
    "agreement": "judgements",
}
__all__ = ["InputError", *_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'lexapp' has no attribute {name!r}")
    return getattr(import_module(f"lexapp.notebook.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
