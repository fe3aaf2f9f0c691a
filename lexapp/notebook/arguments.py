from functools import partial

import pandas as pd

from lexapp.corpus.analysis.languages import parsing_obstacle
from lexapp.errors import InputError
from lexapp.induction.meaning.choice import chosen_model
from lexapp.induction.meaning.loading import load
from lexapp.induction.roles.labelling import BLOCK_USES, Labeller
from lexapp.induction.roles.listed import read_uses
from lexapp.induction.roles.sentences import parse_uses
from lexapp.induction.roles.valences import Valences
from lexapp.languages import language_code
from lexapp.lexicons.framenet import cached_framenet
from lexapp.lexicons.patterns import RoleSpan, offsets_of, pattern_of
from lexapp.notebook.tables import File, Tabular, as_file, path_of
from lexapp.progress import Progress, no_progress, part_of


def roles(
    uses: Tabular,
    *,
    framenet: File,
    lang: str,
    encoder: File | None = None,
    use_encoder: bool = True,
    skip_unknown: bool = False,
    patterns: bool = False,
    progress: Progress = no_progress,
) -> pd.DataFrame:
    """The rows of `uses` with their automatic roles, as `lexapp roles` writes them. The arguments are its options.

    `attrs` has the `counts` and `notes`.
    """
    language = language_code(lang)
    if obstacle := parsing_obstacle(language):
        raise InputError(obstacle)
    with as_file(uses, "uses") as path:
        listed = read_uses(path)
    model = chosen_model(use_encoder, encoder)
    release = cached_framenet(path_of(framenet), progress)
    known = listed.in_frames_of(release, path, skip_unknown)
    loaded = load(model, progress) if model else None
    label = Labeller.of(Valences.of(release, path_of(framenet), progress), language, loaded, progress)
    found: dict[int, list[RoleSpan]] = {}
    rows = list(known)
    for start in range(0, len(rows), BLOCK_USES):
        block, report = (
            rows[start : start + BLOCK_USES],
            part_of(progress, start // BLOCK_USES, -(-len(rows) // BLOCK_USES)),
        )
        own = [known[row] for row in block]
        labelled = label(own, parse_uses(own, language, partial(report, "Parsing")), report)
        found.update(zip(block, labelled, strict=True))
    labels = [found.get(row, []) for row in range(len(listed.rows))]
    table = pd.DataFrame(listed.rows, columns=listed.header)
    table["roles"] = list(map(offsets_of, labels))
    if patterns:
        table["pattern"] = list(map(pattern_of, labels))
    counts = {
        "uses": len(table),
        "uses with automatic roles": int((table["roles"] != "").sum()),
        "uses of frames that FrameNet lacks": len(table) - len(known),
    }
    table.attrs.update(counts=counts, notes=[f"The encoder was {loaded.description}."] if loaded else [])
    return table
