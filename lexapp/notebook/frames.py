from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lexapp.corpus.corpus import Corpus
from lexapp.corpus.monolingual import TextFiles, build_text, check_text, read_texts
from lexapp.corpus.parallel import ParallelFiles, build_parallel, check_parallel, read_parallel
from lexapp.errors import InputError
from lexapp.files.removal import scratch_folder
from lexapp.files.store import numbers
from lexapp.induction.frames import pipeline
from lexapp.induction.frames.export import export_table
from lexapp.induction.frames.filters import BD, FILTERS, NOF, POS, keep, unavailable
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.meaning.choice import NO_ENCODER, chosen_model
from lexapp.induction.meaning.space import FrameSpace
from lexapp.languages import language_code
from lexapp.lexicons.dictionaries import read_dictionary
from lexapp.lexicons.framenet import cached_framenet
from lexapp.notebook.tables import File, Result, giving_a_frame, path_of, paths_of
from lexapp.progress import Progress, no_progress


def frame_candidates(
    *,
    framenet: File,
    lang: str,
    source: File | None = None,
    target: File | None = None,
    corpus: File | Sequence[File] = (),
    parallel: Sequence[Sequence[File]] = (),
    links: File | None = None,
    reverse_links: File | None = None,
    dictionary: File | Sequence[File] = (),
    encoder: File | None = None,
    tokenized: bool = False,
    link_order: str = "auto",
    lemmas_only: bool = False,
    insist: bool = False,
    kept: bool = False,
    filters: Sequence[str] = (),
    thresholds: Mapping[str, float] | None = None,
    progress: Progress = no_progress,
    **settings: Any,
) -> Result:
    """FrameNet candidates, as `lexapp induce frames` writes them. The arguments are its options.

    `use_encoder=False` does without the fetched encoder, and `parallel` takes pairs of files.
    `thresholds` switch the entropy filters on, as in `{"entropy": 1.5}`. `attrs` has the `counts` and `notes`.
    """
    language, chosen = language_code(lang), FrameSettings(**settings)
    if source is None and (links or reverse_links):
        raise InputError("links need the English side that they point to", option="--source")
    reading: dict[str, Any] = {"tokenized": tokenized, "lemmas_only": lemmas_only, "insist": insist}
    sides = [(source, target, links, reverse_links)] * (source is not None) + list(map(tuple, parallel))
    paired: dict[str, Any] = reading | {"link_order": link_order}
    aligned = [ParallelFiles(language, *map(_path, files), **paired) for files in sides]
    alone = [*(paths_of(target) if target and source is None else ()), *paths_of(corpus)]
    plain = [TextFiles(language, alone, parsed=False, **reading)] if alone else []
    if not (aligned or plain):
        raise InputError("give a text to induce from", option="--target")
    if BD.id in filters and links and not reverse_links:
        raise InputError("the BD filter needs --reverse-links too, or no --links so that lexapp aligns")
    if POS.id in filters and lemmas_only:
        raise InputError("the POS filter needs tags, which --lemmas-only does without")
    if not aligned and {*filters, *(thresholds or ())} - {NOF.id}:
        raise InputError("the paper's filters need a parallel corpus", option="--source")
    model = chosen_model(chosen.use_encoder, encoder)
    if not (aligned or model):
        raise InputError(NO_ENCODER)
    listed = read_dictionary(paths) if (paths := paths_of(dictionary)) else None
    if listed and not insist:
        listed.check_languages(language, paths[0])
    release = cached_framenet(path_of(framenet), progress)
    # All are read and checked before the first is analysed, which may take long.
    pairs, texts = list(map(read_parallel, aligned)), [list(read_texts(each)) for each in plain]
    previews = (*map(check_parallel, aligned, pairs), *map(check_text, plain, texts))
    notes = [note for preview in previews for note in preview.notes]
    with scratch_folder() as folder:
        parts = [
            build_parallel(each, folder / str(number), progress, pairs.pop(0))
            for number, each in enumerate(aligned)
        ]
        parts += [build_text(each, folder, progress, texts.pop(0)) for each in plain]
        space = FrameSpace.of(release, path_of(framenet), model, progress) if model else None
        induction = pipeline.induce_frames(release, Corpus.pooled(parts), chosen, progress, listed, space)
        del parts
    if space:
        notes.append(f"The encoder was {space.description}.")
    rules = [*filters, *(thresholds or {})]
    wanted = keep(induction, rules, thresholds) if rules else np.ones(len(induction.candidates), bool)
    if kept:
        wanted &= numbers(induction.candidates, "kept")
    lacking = unavailable(induction)
    notes += [
        f"{rule.name} is unavailable. {lacking[rule.id]}"
        for rule in FILTERS
        if rule.id in lacking and aligned
    ]
    return Result(export_table(induction).filter(wanted), induction.summary | {"notes": notes})


induce_frames = giving_a_frame(frame_candidates)


def _path(file: File | None) -> Any:
    return None if file is None else path_of(file)
