from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

Stored = TypeVar("Stored")


def opened(open_stored: Callable[[Path], Stored], path: Path) -> Stored:
    """Stored files never change, so a process opens each once."""
    return _opened(open_stored, path)


@lru_cache(maxsize=64)
def _opened(open_stored: Callable[[Path], Any], path: Path) -> Any:
    return open_stored(path)
