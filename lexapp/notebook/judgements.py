from typing import Any

import pandas as pd

from lexapp.judgements.questions import answered_at
from lexapp.judgements.report import as_json, headline
from lexapp.judgements.table import Layout, read_judgement_table
from lexapp.notebook.tables import Tabular, as_file, estimates_frame

_ONE_COLUMN = ("annotator", "label", "group")


def agreement(table: Tabular, **layout: Any) -> pd.DataFrame:
    """Agreement in a table of judgements, as `lexapp agreement` gives it. The table is a file or a pandas frame.

    `layout` names columns where the table does not make them clear, as the command's options do: `item`,
    `annotators`, `annotator`, `label`, `group`, `votes`, `ignore`, and also `no_answer` and `annotators_in_rows`.

    Returns the rows `observed`, `cohen_kappa`, `fleiss_kappa` and `krippendorff_alpha`, with the columns of
    `score`. `attrs` has all that `--json` prints.
    """
    given: dict[str, Any] = {
        name: [value] if isinstance(value, str) and name not in _ONE_COLUMN else value
        for name, value in layout.items()
    }
    with (
        as_file(table, "judgements") as path,
        answered_at(lambda remedy: ", ".join(f"{name}=" for name in remedy.settings)),
    ):
        read = read_judgement_table(path, Layout(**given))
    figures = read.agreement()
    return estimates_frame(headline(read, figures), **as_json(read, figures))
