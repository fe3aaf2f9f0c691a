"""Libraries' own models, kept ready to use. Unpacking one takes longer than a small command's work."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import TypeVar

from lexapp.files.store import new_path
from lexapp.paths import data_folder

Model = TypeVar("Model")


def unpacked(library: str, name: str, unpack: Callable[[], Model]) -> Model:
    """The cache holds only what lexapp wrote there: no upload or backup reaches it."""
    path = data_folder() / "cache" / f"{library}-{version(library)}-{name}.pickle"
    # One that was cut short by a power cut, or written under another NumPy, is made again.
    with suppress(OSError, EOFError, ImportError, pickle.UnpicklingError), path.open("rb") as stream:
        return pickle.load(stream)
    model = unpack()
    with suppress(OSError):
        path.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
        with new_path(path) as scratch, scratch.open("wb") as stream:
            pickle.dump(model, stream, pickle.HIGHEST_PROTOCOL)
    return model
