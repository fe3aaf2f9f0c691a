"""A run's job: analyse the corpus unless that is done, induce, and store the result."""

from typing import Any

from django.utils.module_loading import import_string

from lexapp.corpus.corpus import Corpus
from lexapp.corpus.monolingual import build_text
from lexapp.corpus.parallel import build_parallel
from lexapp.files.store import checksum
from lexapp.induction.frames.dictionary import induce_from_dictionary
from lexapp.induction.frames.learned import reranked
from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.result import Induction
from lexapp.induction.valency.pipeline import induce_valency
from lexapp.induction.valency.settings import ValencySettings
from lexapp.lexicons.dictionaries import Dictionary
from lexapp.lexicons.lexicon import Lexicon
from lexapp.progress import Progress
from lexapp.projects.models import Resource, ResourceType, Run
from lexapp.projects.resources.importing import parallel_files, text_files
from lexapp.projects.runs.methods import DICTIONARY


def perform_run(run: Run, progress: Progress) -> dict[str, Any]:
    run.clean_up()  # An attempt that was retried at once has left its files.
    induction = import_string(run.method.performer)(run, progress)
    progress("Storing", 0)
    induction.save(run.result_folder)
    return {
        "counts": {"candidates": len(induction.candidates), **induction.summary["counts"]},
        "checksum": checksum(run.result_folder / "candidates.arrow"),
    }


def _analysed(corpus: Resource, progress: Progress) -> Corpus:
    if corpus.type == ResourceType.PARALLEL:
        return build_parallel(parallel_files(corpus), corpus.corpus_folder, progress)
    return build_text(text_files(corpus), corpus.corpus_folder, progress)


def _dictionary(run: Run) -> Dictionary | None:
    resource = run.first_input(DICTIONARY)
    return Dictionary.open(resource.dictionary_path) if resource else None


def from_parallel_text(run: Run, progress: Progress) -> Induction:
    assert run.corpus
    assert run.framenet
    dictionary = _dictionary(run)
    corpus = _analysed(run.corpus, progress)
    return induce_frames(run.framenet.imported, corpus, FrameSettings(**run.settings), progress, dictionary)


def from_dictionary(run: Run, progress: Progress) -> Induction:
    dictionary = _dictionary(run)
    assert dictionary
    assert run.framenet
    corpus = _analysed(run.corpus, progress) if run.corpus else None
    progress("Looking up lexical units", 0)
    return induce_from_dictionary(run.framenet.imported, dictionary, corpus)


def ranked_anew(run: Run, progress: Progress) -> Induction:
    assert run.parent
    assert run.reference
    progress("Learning from the gold standard", 0)
    labels = dict.fromkeys(Lexicon.open(run.reference.rejected_path).entries, False)
    return reranked(run.parent.induction, labels | dict.fromkeys(run.reference.lexicon.entries, True))


def from_parsed_text(run: Run, progress: Progress) -> Induction:
    assert run.corpus
    references = [resource.lexicon for resource in run.lexicons]
    return induce_valency(
        _analysed(run.corpus, progress), references, ValencySettings(**run.settings), progress
    )
