"""Between pandas and the files that lexapp reads. pandas is imported late: the commands start faster without it."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec, TypeAlias

import pyarrow as pa

from lexapp.files.export import Rows, write_table
from lexapp.metrics.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd

File: TypeAlias = str | os.PathLike[str]
Tabular: TypeAlias = "File | pd.DataFrame"
Arguments = ParamSpec("Arguments")


class Result(NamedTuple):
    table: pa.Table
    about: dict[str, Any]


def giving_a_frame(work: Callable[Arguments, Result]) -> Callable[Arguments, "pd.DataFrame"]:
    """The notebook's form of a command's work, with `about` in its `attrs`."""

    @wraps(work)
    def in_notebook(*arguments: Arguments.args, **options: Arguments.kwargs) -> "pd.DataFrame":
        table, about = work(*arguments, **options)
        return as_frame(table, **about)

    return in_notebook


def path_of(file: File) -> Path:
    return Path(file).expanduser()


def paths_of(files: File | Sequence[File]) -> list[Path]:
    return [path_of(files)] if isinstance(files, str | os.PathLike) else list(map(path_of, files))


@contextmanager
def as_file(table: Tabular, name: str) -> Iterator[Path]:
    """A frame goes through the same reader as a file, and so gets the same checks and result."""
    if isinstance(table, str | os.PathLike):
        yield path_of(table)
        return
    named = table.reset_index(drop=not any(table.index.names))
    with tempfile.TemporaryDirectory() as folder:
        # Or whole numbers beside a gap would be written as 1.0.
        write_table(
            path := Path(folder, f"{name}.tsv"), list(map(str, named)), rows_of_frame(named.convert_dtypes())
        )
        yield path


def rows_of_frame(frame: "pd.DataFrame") -> Rows:
    return frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)


def as_frame(table: pa.Table, /, **about: Any) -> "pd.DataFrame":
    import pandas as pd

    frame = table.to_pandas(types_mapper={pa.int8(): pd.Int8Dtype()}.get)
    frame.attrs.update(about)
    return frame


def estimates_frame(estimates: Mapping[str, Estimate], **about: Any) -> "pd.DataFrame":
    """An undefined figure is NaN, beside its reason."""
    types = dict.fromkeys(["value", "low", "high"], pa.float64()) | {"n": pa.int64(), "reason": pa.string()}
    columns = {
        name: pa.array([getattr(each, name) for each in estimates.values()], kind)
        for name, kind in types.items()
    }
    return as_frame(pa.table({"measure": list(estimates), **columns}), **about).set_index("measure")
