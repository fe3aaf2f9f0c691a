"""Fetches a spaCy model into the data folder. spaCy's own downloader needs pip, and without it installs elsewhere."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from zipfile import BadZipFile

import requests
import spacy
from spacy.util import get_minor_version, get_model_meta

from lexapp.corpus.analysis.languages import model_folder
from lexapp.errors import InputError, is_disk_full
from lexapp.files.store import new_path
from lexapp.paths import data_folder

_SILENT_SECONDS = 60


def fetch_language_model(name: str, report: Callable[[float], None]) -> None:
    """It appears only once it has been loaded and has read a word."""
    release = f"{name}-{get_minor_version(spacy.about.__version__)}.0"
    wheel = data_folder() / "downloads" / f"{release}-py3-none-any.whl"
    address = f"{spacy.about.__download_url__}/{release}/{wheel.name}"
    advice = f"Download {address} on another machine, save it here as {wheel}, and fetch again."
    try:
        if not wheel.exists():
            _download(address, wheel, report)
        with (
            new_path(model_folder(name)) as folder,
            tempfile.TemporaryDirectory(dir=folder.parent) as unpacked,
        ):
            shutil.unpack_archive(wheel, unpacked, "zip")
            Path(unpacked, name, release).rename(folder)
            _try_out(name, folder)
    except requests.RequestException as error:
        raise InputError(f"The language model {name} could not be fetched. {advice}") from error
    except (OSError, ValueError, BadZipFile) as error:
        if is_disk_full(error):
            raise
        wheel.unlink(missing_ok=True)
        raise InputError(f"The language model {name} came damaged, and does not load. {advice}") from error
    wheel.unlink()


def _download(address: str, wheel: Path, report: Callable[[float], None]) -> None:
    with requests.get(address, stream=True, timeout=_SILENT_SECONDS) as response:
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0))
        with new_path(wheel) as scratch, scratch.open("wb") as stream:
            for block in response.iter_content(1 << 20):
                stream.write(block)
                report(stream.tell() / size if size else 0)


def _try_out(name: str, folder: Path) -> None:
    # Those for Chinese, Japanese, Russian and Ukrainian need libraries of their own.
    needed = [each for each in get_model_meta(folder).get("requirements", []) if not each.startswith("-")]
    if needed and find_spec("pip"):
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *needed], check=False)
        invalidate_caches()
    try:
        spacy.load(folder)("a")
    except ImportError as error:
        raise InputError(
            f"The language model {name} needs {', '.join(needed) or error.name}. "
            "Install that into lexapp’s Python environment, and fetch again."
        ) from error
