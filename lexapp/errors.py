import errno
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


DISK_FULL = "The disk is full. Free some space where lexapp keeps its data, then try again."
_NO_ROOM = {
    "errno": (errno.ENOSPC, errno.EDQUOT, errno.EFBIG),
    # SQLite reports a quota, or no room for its log's index, as a failure to write.
    "sqlite_errorname": ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"),
    "sqlstate": ("53100",),
}


def is_disk_full(error: BaseException | None) -> bool:
    """Also under the errors that Django, or a failed rollback, wrapped it in."""
    if error is None:
        return False
    own = any(getattr(error, name, None) in codes for name, codes in _NO_ROOM.items())
    return own or is_disk_full(error.__cause__ or error.__context__)
