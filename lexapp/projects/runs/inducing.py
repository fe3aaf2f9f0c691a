"""A run's job: analyse the corpus unless that is done, induce, and store the result."""

from collections.abc import Callable
from typing import Any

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
from lexapp.projects.models import Method, Resource, ResourceType, Run
from lexapp.projects.resources.importing import parallel_files, text_files


def perform_run(run: Run, progress: Progress) -> dict[str, Any]:
    run.clean_up()  # An attempt that was retried at once has left its files.
    induction = _METHODS[run.method](run, progress)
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


def _from_parallel_text(run: Run, progress: Progress) -> Induction:
    assert run.corpus
    assert run.framenet
    dictionary = Dictionary.open(run.dictionary.dictionary_path) if run.dictionary else None
    corpus = _analysed(run.corpus, progress)
    return induce_frames(run.framenet.imported, corpus, FrameSettings(**run.settings), progress, dictionary)


def _from_dictionary(run: Run, progress: Progress) -> Induction:
    assert run.dictionary
    assert run.framenet
    corpus = _analysed(run.corpus, progress) if run.corpus else None
    progress("Looking up lexical units", 0)
    return induce_from_dictionary(
        run.framenet.imported, Dictionary.open(run.dictionary.dictionary_path), corpus
    )


def _ranked_anew(run: Run, progress: Progress) -> Induction:
    assert run.parent
    assert run.reference
    progress("Learning from the gold standard", 0)
    labels = dict.fromkeys(Lexicon.open(run.reference.rejected_path).entries, False)
    return reranked(run.parent.induction, labels | dict.fromkeys(run.reference.lexicon.entries, True))


def _valency(run: Run, progress: Progress) -> Induction:
    assert run.corpus
    references = [resource.lexicon for resource in (run.reference, *run.other_references.all()) if resource]
    return induce_valency(
        _analysed(run.corpus, progress), references, ValencySettings(**run.settings), progress
    )


_METHODS: dict[str, Callable[[Run, Progress], Induction]] = {
    Method.PARALLEL: _from_parallel_text,
    Method.DICTIONARY: _from_dictionary,
    Method.RERANKED: _ranked_anew,
    Method.EASYLEX: _valency,
    Method.LEARNED: _valency,
}
