"""Libraries' own models, kept ready to use. Unpacking one takes longer than a small command's work."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import TypeVar

import pyarrow as pa

from lexapp.files.store import read_arrow, write_arrow
from lexapp.paths import data_folder

Model = TypeVar("Model")


def unpacked(library: str, name: str, unpack: Callable[[], Model]) -> Model:
    """Its arrays are read by memory map. Only lexapp writes to the cache: no upload or backup reaches it."""
    path = data_folder() / "cache" / f"{library}-{version(library)}-{name}.arrow"
    # One that was cut short by a power cut, or written under another NumPy, is made again.
    with suppress(OSError, pa.ArrowInvalid, ImportError, pickle.UnpicklingError):
        pickled, *arrays = (column[0].as_buffer() for column in read_arrow(path)[0].columns)
        return pickle.loads(pickled, buffers=arrays)
    model = unpack()
    buffers: list[pickle.PickleBuffer] = []
    parts = [
        pickle.dumps(model, pickle.HIGHEST_PROTOCOL, buffer_callback=buffers.append),
        *(bytes(each.raw()) for each in buffers),
    ]
    with suppress(OSError):
        path.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_arrow(path, pa.table({str(number): [part] for number, part in enumerate(parts)}))
    return model
