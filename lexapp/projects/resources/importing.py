"""A resource's job: read its files, store what they hold, and say what was understood."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from lexapp.corpus.monolingual import TextFiles, check_text
from lexapp.corpus.parallel import ParallelFiles, check_parallel
from lexapp.files.preview import Preview
from lexapp.lexicons.dictionaries import read_dictionary
from lexapp.lexicons.framenet import import_framenet
from lexapp.progress import Progress
from lexapp.projects.models import Resource, ResourceType


def import_resource(resource: Resource, progress: Progress) -> dict[str, Any]:
    progress("Reading", 0)
    return {"preview": asdict(_IMPORTERS[resource.type](resource, progress))}


def parallel_files(resource: Resource) -> ParallelFiles:
    paths: dict[str, Any] = {file["role"]: resource.paths(file["role"])[0] for file in resource.files}
    return ParallelFiles(resource.project.language, **paths, **resource.options)


def text_files(resource: Resource) -> TextFiles:
    project = resource.project
    return TextFiles(
        project.language, tuple(resource.paths()), parsed=project.kind.needs_parse, **resource.options
    )


def _framenet(resource: Resource, progress: Progress) -> Preview:
    return import_framenet(resource.release_path, resource.framenet_folder, progress)


def _text(resource: Resource, progress: Progress) -> Preview:
    return check_text(text_files(resource))


def _reference(resource: Resource, progress: Progress) -> Preview:
    paths = resource.paths()
    lexicon = resource.project.kind.read_reference(paths[0] if len(paths) == 1 else resource.originals())
    if not resource.options.get("insist"):
        lexicon.check_language(resource.project.language, paths[0])
    lexicon.save(resource.lexicon_path)
    return lexicon.preview()


def _dictionary(resource: Resource, progress: Progress) -> Preview:
    dictionary = read_dictionary(resource.paths())
    if not resource.options.get("insist"):
        dictionary.check_languages(resource.project.language, resource.paths()[0])
    dictionary.save(resource.dictionary_path)
    return dictionary.preview()


_IMPORTERS: dict[str, Callable[[Resource, Progress], Preview]] = {
    ResourceType.FRAMENET: _framenet,
    ResourceType.PARALLEL: lambda resource, _: check_parallel(parallel_files(resource)),
    ResourceType.TEXT: _text,
    ResourceType.REFERENCE: _reference,
    ResourceType.DICTIONARY: _dictionary,
}
