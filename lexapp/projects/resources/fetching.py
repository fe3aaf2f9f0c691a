"""Fetches the public resources. The web process does not import this."""

import os
from functools import partial
from pathlib import Path
from typing import Any

from nltk import downloader as nltk

from lexapp.corpus.analysis.languages import model_names
from lexapp.errors import InputError
from lexapp.files.store import new_path
from lexapp.induction.meaning.choice import fetch_model
from lexapp.progress import Progress
from lexapp.projects.models import Download
from lexapp.projects.resources import downloads
from lexapp.projects.resources.comtrans import read_comtrans
from lexapp.projects.resources.language_models import fetch_language_model

_NLTK_CORPORA = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"


def perform_download(download: Download, progress: Progress) -> dict[str, Any]:
    fetch(download.package, progress)
    return {}


def fetch(package_id: str, progress: Progress) -> None:
    package = downloads.package(package_id)
    if package.present:
        return
    progress(f"Fetching {package.title}", 0)
    if package.id == downloads.ENCODER:
        fetch_model()
    elif package.id not in downloads.NLTK_IDS:
        fetch_language_model(model_names(package.id)[0], partial(progress, f"Fetching {package.title}"))
    elif not downloads.archive_of(package.id).exists():
        _download(package, progress)
    if package.id == downloads.EUROPARL:
        _convert_europarl(downloads.archive_of(package.id))


def _download(package: downloads.Package, progress: Progress) -> None:
    archive = downloads.archive_of(package.id)
    archive.parent.mkdir(parents=True, exist_ok=True)
    downloader = nltk.Downloader(os.environ.get("LEXAPP_NLTK_INDEX") or None)
    cause = "NLTK did not deliver it"
    try:
        for message in downloader.incr_download(downloads.NLTK_IDS[package.id], str(downloads.nltk_folder())):
            if isinstance(message, nltk.ProgressMessage):
                progress(f"Fetching {package.title}", message.progress / 80)
            elif isinstance(message, nltk.ErrorMessage):
                cause = " ".join(str(message.message).split())
            elif isinstance(message, nltk.FinishDownloadMessage):
                return  # NLTK would go on to unpack it, and lexapp reads the zip.
    except SyntaxError:  # Such as the sign-in page of a guest network.
        cause = "the answer was not NLTK's index"
    raise InputError(
        f"{package.title} could not be fetched. Download {_NLTK_CORPORA}/{archive.name} on another machine, "
        f"save it here as {archive}, and fetch again. ({cause})"
    )


def _convert_europarl(archive: Path) -> None:
    for language in downloads.EUROPARL_LANGUAGES:
        files = downloads.europarl_files(language)
        if not files["source"].exists():
            lines = read_comtrans(archive, language)._asdict()
            with new_path(files["source"].parent) as folder:
                folder.mkdir()
                for role, path in files.items():
                    (folder / path.name).write_text("\n".join([*lines[role], ""]), encoding="utf-8")
