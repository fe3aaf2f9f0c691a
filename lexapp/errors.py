from pathlib import Path


class InputError(Exception):
    """A mistake that the user can mend. Every interface shows its text as it is, on one line."""

    def __init__(
        self, cause: str, path: Path | None = None, line: int | None = None, option: str = ""
    ) -> None:
        """`option` is the command line's name for the remedy. Pages have their own, and do not show it."""
        # All go to the base class, so that the error survives the trip from a worker process.
        super().__init__(cause, path, line, option)
        self.cause, self.path, self.line, self.option = cause, path, line, option

    def __str__(self) -> str:
        if self.path is None:
            return self.cause
        # The name alone: the server's folders are no business of a web user.
        place = self.path.name if self.line is None else f"{self.path.name}, line {self.line}"
        return f"{place}: {self.cause}"
