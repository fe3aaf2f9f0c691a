"""A run's job: analyse the corpus unless that is done, induce, and store the result."""

from collections.abc import Sequence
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
from lexapp.induction.meaning.choice import fetched_model
from lexapp.induction.meaning.space import FrameSpace
from lexapp.induction.result import Induction
from lexapp.induction.valency.pipeline import induce_valency
from lexapp.induction.valency.settings import ValencySettings
from lexapp.lexicons.dictionaries import Dictionary
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.progress import Progress
from lexapp.projects.models import Resource, ResourceType, Run
from lexapp.projects.resources.importing import parallel_files, text_files
from lexapp.projects.runs.methods import DICTIONARY, JUDGED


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


def _pooled(run: Run, progress: Progress) -> Corpus:
    parts = [_analysed(corpus, progress) for corpus in run.corpora]
    if len(parts) == 1:
        return parts[0]
    progress("Pooling the corpora", 0)
    Corpus.pooled(parts).save(run.pooled_folder)
    return Corpus.open(run.pooled_folder)


def _dictionary(run: Run) -> Dictionary | None:
    resource = run.first_input(DICTIONARY)
    return Dictionary.open(resource.dictionary_path) if resource else None


def frames_from_text(run: Run, progress: Progress) -> Induction:
    assert run.framenet
    settings, framenet = FrameSettings(**run.settings), run.framenet.imported
    corpus = _pooled(run, progress)
    model = fetched_model() if settings.use_encoder else None
    space = FrameSpace.of(framenet, run.framenet.release_path, model, progress) if model else None
    return induce_frames(framenet, corpus, settings, progress, _dictionary(run), space)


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
    return reranked(run.parent.induction, _verdicts([run.reference]))


def _verdicts(gold_standards: Sequence[Resource]) -> dict[Entry, bool]:
    verdicts: dict[Entry, bool] = {}
    for gold in sorted(gold_standards, key=lambda gold: gold.id):
        verdicts |= dict.fromkeys(Lexicon.open(gold.rejected_path).entries, False)
        verdicts |= dict.fromkeys(gold.lexicon.entries, True)
    return verdicts


def from_parsed_text(run: Run, progress: Progress) -> Induction:
    references = [resource.lexicon for resource in run.lexicons]
    judged = _verdicts(run.inputs_by_role.get(JUDGED, []))
    return induce_valency(
        _pooled(run, progress), references, ValencySettings(**run.settings), progress, judged
    )
