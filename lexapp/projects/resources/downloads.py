"""The public resources that lexapp can fetch, and their use in a project. `fetching` does the fetching."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File

from lexapp.accounts.accounts import require_administrator
from lexapp.accounts.models import User
from lexapp.corpus.analysis.languages import is_present, model_names
from lexapp.errors import InputError
from lexapp.induction.meaning.choice import DEFAULT_MODEL, INSTALLING, fetched_model, has_libraries
from lexapp.projects import jobs
from lexapp.projects.languages import language_name
from lexapp.projects.models import Download, Project, Resource, ResourceType
from lexapp.projects.models.jobs import ACTIVE_STATES
from lexapp.projects.resources.adding import add_resource
from lexapp.transactions import change

FRAMENET, EUROPARL, ENCODER = "framenet", "europarl", "encoder"
NLTK_IDS = {FRAMENET: "framenet_v17", EUROPARL: "comtrans"}
EUROPARL_LANGUAGES = ("de", "fr")
USUAL_PACKAGES = (FRAMENET, EUROPARL, "en", "de", "fr")


@dataclass(frozen=True)
class Package:
    id: str
    """For a language model, the language's code."""
    title: str
    description: str
    present: bool


@dataclass(frozen=True)
class Fetched:
    id: str
    title: str
    type: ResourceType
    language: str | None
    """None where it serves any."""
    files: dict[str, Path]
    options: dict[str, Any] = field(default_factory=dict)


def nltk_folder() -> Path:
    return settings.DATA_FOLDER / "downloads"


def archive_of(package_id: str) -> Path:
    return nltk_folder() / "corpora" / f"{NLTK_IDS[package_id]}.zip"


def europarl_files(language: str) -> dict[str, Path]:
    folder = nltk_folder() / f"europarl-{language}"
    endings = {"source": "en", "target": language, "links": "links"}
    return {role: folder / f"europarl-sample.{ending}" for role, ending in endings.items()}


def package(package_id: str) -> Package:
    if package_id == FRAMENET:
        description = "The English frames and lexical units, by the FrameNet project at ICSI Berkeley."
        return Package(FRAMENET, "FrameNet 1.7", description, archive_of(FRAMENET).exists())
    if package_id == EUROPARL:
        description = "English with German and with French, word-aligned: Reinhard Rapp’s COMTRANS sample."
        present = all(europarl_files(language)["source"].exists() for language in EUROPARL_LANGUAGES)
        return Package(EUROPARL, "Europarl sample", description, present)
    if package_id == ENCODER:
        model = fetched_model()
        description = (
            f"{model.name if model else DEFAULT_MODEL}, which compares words’ uses with FrameNet’s examples. "
            "Once it is here, frame runs use it."
        )
        lacking = "" if has_libraries() else f" First {INSTALLING}."
        return Package(ENCODER, "Multilingual encoder", description + lacking, bool(model))
    if not (models := model_names(package_id)):
        raise InputError(
            f"There is nothing to fetch for {package_id!r}. "
            f"Name {FRAMENET}, {EUROPARL}, {ENCODER}, or the code of a language that spaCy has a model for, "
            "such as de."
        )
    installed = next(filter(is_present, models), None)
    description = f"spaCy’s {installed or models[0]}, which analyses text that is not yet CoNLL-U."
    return Package(package_id, f"{language_name(package_id)} language model", description, bool(installed))


def packages() -> list[Package]:
    """The usual ones, and a model for each project's language."""
    languages = filter(model_names, Project.objects.values_list("language", flat=True))
    return [package(package_id) for package_id in dict.fromkeys([*USUAL_PACKAGES, ENCODER, *languages])]


@change
def start_download(user: User, package_id: str) -> None:
    require_administrator(user)
    wanted = package(package_id)
    download, is_new = Download.objects.get_or_create(
        package=wanted.id, state__in=ACTIVE_STATES, defaults={"created_by": user}
    )
    if is_new:
        jobs.enqueue(download)


def available() -> list[Fetched]:
    everything = [
        Fetched(FRAMENET, "FrameNet 1.7", ResourceType.FRAMENET, None, {"content": archive_of(FRAMENET)})
    ]
    for language in EUROPARL_LANGUAGES:
        title, files = f"Europarl sample, English–{language_name(language)}", europarl_files(language)
        options = {"tokenized": True, "link_order": "source-first"}
        everything.append(
            Fetched(f"parallel-{language}", title, ResourceType.PARALLEL, language, files, options)
        )
    return [fetched for fetched in everything if all(path.exists() for path in fetched.files.values())]


def available_to(project: Project) -> list[Fetched]:
    types, languages = project.kind.resource_types, (None, project.language)
    return [fetched for fetched in available() if fetched.type in types and fetched.language in languages]


def add_fetched(user: User, project: Project, fetched_id: str) -> Resource:
    fetched = next((each for each in available_to(project) if each.id == fetched_id), None)
    if fetched is None:
        raise InputError("That has not been fetched, or does not suit this project.")
    with ExitStack() as stack:
        files = {role: [File(stack.enter_context(path.open("rb")))] for role, path in fetched.files.items()}
        return add_resource(user, project, fetched.type, files, fetched.title, fetched.options)
