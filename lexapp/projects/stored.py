from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from lexapp.files.removal import mapping_cache

Stored = TypeVar("Stored")


def opened(open_stored: Callable[[Path], Stored], path: Path) -> Stored:
    """Stored files never change, so a process opens each once."""
    return _opened(open_stored, path)


@mapping_cache(64)
def _opened(open_stored: Callable[[Path], Any], path: Path) -> Any:
    return open_stored(path)
