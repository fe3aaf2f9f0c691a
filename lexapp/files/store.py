"""The files that lexapp keeps: Arrow, versioned, written then renamed, and read by memory map."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from lexapp.errors import InputError

FORMAT_VERSION = 1
_UNFINISHED = ".unfinished-"


@contextmanager
def new_path(path: Path) -> Iterator[Path]:
    """A place to build a file or folder, which appears at `path` whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=_UNFINISHED, dir=path.parent))
    try:
        yield scratch / path.name
        (scratch / path.name).replace(path)
    finally:
        shutil.rmtree(scratch)


def remove_unfinished(folder: Path) -> None:
    """Clears away what a killed process was building."""
    for scratch in list(folder.rglob(f"{_UNFINISHED}*")):
        with suppress(FileNotFoundError):
            shutil.rmtree(scratch)


def write_arrow(path: Path, table: pa.Table, **metadata: Any) -> None:
    """One chunk a column, so that readers get NumPy views without a copy."""
    stamp = {"lexapp": json.dumps({"format": FORMAT_VERSION, "metadata": metadata})}
    table = table.unify_dictionaries().combine_chunks().replace_schema_metadata(stamp)
    with new_path(path) as scratch, pa.ipc.new_file(str(scratch), table.schema) as writer:
        writer.write_table(table)


def read_arrow(path: Path) -> tuple[pa.Table, dict[str, Any]]:
    table = pa.ipc.open_file(pa.memory_map(str(path))).read_all()
    stamp = json.loads(table.schema.metadata[b"lexapp"])
    if stamp["format"] > FORMAT_VERSION:
        raise InputError("was written by a newer lexapp; upgrade to open it", path)
    return table, stamp["metadata"]


def array(table: pa.Table, name: str) -> pa.Array:
    column = table[name]
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def numbers(table: pa.Table, name: str) -> np.ndarray:
    return array(table, name).to_numpy(zero_copy_only=False)


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def joint_checksum(digests: Sequence[str]) -> str:
    return digests[0] if len(digests) == 1 else hashlib.sha256("".join(digests).encode()).hexdigest()
