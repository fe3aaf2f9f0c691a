from collections.abc import Sequence
from typing import Any

from lexapp.corpus.monolingual import TextFiles, build_text
from lexapp.errors import InputError
from lexapp.files.removal import scratch_folder
from lexapp.induction.valency import pipeline
from lexapp.induction.valency.export import export_table
from lexapp.induction.valency.settings import ValencySettings
from lexapp.languages import language_code
from lexapp.lexicons.valency_references import read_valency_reference
from lexapp.notebook.tables import File, Result, giving_a_frame, paths_of
from lexapp.progress import Progress, no_progress


def valency_lexicon(
    files: File | Sequence[File],
    lang: str,
    *,
    reference: File | Sequence[File] = (),
    insist: bool = False,
    progress: Progress = no_progress,
    **settings: Any,
) -> Result:
    """A valency lexicon from CoNLL-U, EASy XML or running text, as `lexapp induce valency` writes it.

    The first `reference` trains the learned filter. `settings` are the command's other options: `method`,
    `threshold`, `obliques`, `minimum_count` and `seed`. `attrs` has the `counts`, the `notes` and the settings used.
    """
    language, chosen, paths = language_code(lang), ValencySettings(**settings), paths_of(reference)
    if chosen.method == "learned" and not paths:
        raise InputError("the learned method needs a reference to learn from", option="--reference")
    references, notes = list(map(read_valency_reference, paths)), []
    for path, lexicon in zip(paths, references, strict=True):
        if not insist:
            lexicon.check_language(language, path)
        if lexicon.skipped:
            notes.append(f"{path.name}: {len(lexicon.skipped):,} records skipped; {lexicon.skipped[0]}")
    with scratch_folder() as folder:
        corpus = build_text(TextFiles(language, paths_of(files), insist), folder, progress)
        induction = pipeline.induce_valency(corpus, references, chosen, progress)
        del corpus
    return Result(
        export_table(induction).filter(induction.candidates["kept"]), induction.summary | {"notes": notes}
    )


induce_valency = giving_a_frame(valency_lexicon)
