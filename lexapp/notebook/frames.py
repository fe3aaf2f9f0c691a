import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from lexapp.corpus.parallel import ParallelFiles, build_parallel, check_parallel
from lexapp.errors import InputError
from lexapp.files.store import numbers
from lexapp.induction.frames import pipeline
from lexapp.induction.frames.export import export_table
from lexapp.induction.frames.filters import BD, FILTERS, POS, keep, unavailable
from lexapp.induction.frames.settings import FrameSettings
from lexapp.languages import language_code
from lexapp.lexicons.dictionaries import read_dictionary
from lexapp.lexicons.framenet import cached_framenet
from lexapp.notebook.tables import File, as_frame, path_of, paths_of
from lexapp.progress import Progress, no_progress


def induce_frames(
    *,
    framenet: File,
    lang: str,
    source: File,
    target: File | None = None,
    links: File | None = None,
    reverse_links: File | None = None,
    dictionary: File | Sequence[File] = (),
    tokenized: bool = False,
    link_order: str = "auto",
    lemmas_only: bool = False,
    insist: bool = False,
    kept: bool = False,
    filters: Sequence[str] = (),
    thresholds: Mapping[str, float] | None = None,
    progress: Progress = no_progress,
    **settings: Any,
) -> pd.DataFrame:
    """FrameNet candidates, as `lexapp induce frames` writes them. The arguments are its options.

    `thresholds` switch the entropy filters on, as in `{"entropy": 1.5}`. `attrs` has the `counts` and `notes`.
    """
    language, chosen = language_code(lang), FrameSettings(**settings)
    others = (None if each is None else path_of(each) for each in (target, links, reverse_links))
    files = ParallelFiles(language, path_of(source), *others, tokenized, link_order, lemmas_only, insist)
    if BD.id in filters and links and not reverse_links:
        raise InputError("the BD filter needs --reverse-links too, or no --links so that lexapp aligns")
    if POS.id in filters and lemmas_only:
        raise InputError("the POS filter needs tags, which --lemmas-only does without")
    listed = read_dictionary(paths) if (paths := paths_of(dictionary)) else None
    if listed and not insist:
        listed.check_languages(language, paths[0])
    release = cached_framenet(path_of(framenet), progress)
    notes = check_parallel(files).notes
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        corpus = build_parallel(files, Path(folder), progress)
        induction = pipeline.induce_frames(release, corpus, chosen, progress, listed)
    wanted = keep(induction, [*filters, *(thresholds or {})], thresholds)
    if kept:
        wanted &= numbers(induction.candidates, "kept")
    lacking = unavailable(induction)
    notes += [f"{rule.name} is unavailable. {lacking[rule.id]}" for rule in FILTERS if rule.id in lacking]
    return as_frame(export_table(induction).filter(wanted), **induction.summary, notes=notes)
