"""Deleting stored files. While one is mapped, Windows refuses, and other systems keep its space."""

import gc
import logging
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

logger = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[..., Any])
REMOVED = ".removed"
"""Marks a folder that could not be deleted yet."""
_caches: list[Any] = []


def mapping_cache(most: int) -> Callable[[Function], Function]:
    """An `lru_cache` for what keeps a stored file mapped."""

    def remember(function: Function) -> Any:
        _caches.append(lru_cache(most)(function))
        return _caches[-1]

    return remember


def remove_for_good(folder: Path) -> None:
    """For a folder whose name is never used again. If it is in use, `remove_marked` gets it later."""
    if not folder.exists():
        return
    for cache in _caches:
        cache.cache_clear()
    if _remove(folder):
        gc.collect()
        if cause := _remove(folder):
            logger.error("%s could not be removed yet: %s", folder, cause)


def remove_marked(data_folder: Path) -> None:
    for mark in data_folder.glob(f"*/*/{REMOVED}"):
        _remove(mark.parent)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Let go of what was opened in it before the block ends."""
    folder = Path(tempfile.mkdtemp(prefix="lexapp-"))
    try:
        yield folder
    finally:
        remove_for_good(folder)


def _remove(folder: Path) -> OSError | None:
    try:
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
    except OSError as error:
        (folder / REMOVED).touch()
        return error
    return None
