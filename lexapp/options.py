"""Settings whose default, limits and help are declared once, for the check, the pages and the API alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from lexapp.errors import InputError

LARGEST_SEED = 2**31 - 1


@dataclass(frozen=True)
class Option:
    """A flag, a whole number, a fraction, or one of some choices."""

    type: type
    default: Any
    label: str
    help: str = ""
    least: float = 0
    most: float | None = None
    choices: Mapping[str, str] = field(default_factory=dict)

    def check(self, value: Any) -> None:
        if self.choices and value not in self.choices:
            raise InputError(f"“{self.label}” must be one of {', '.join(self.choices)}, not “{value}”.")
        if self.type not in (int, float) or value is None:
            return
        if self.most is not None and not self.least <= value <= self.most:
            raise InputError(f"“{self.label}” must be between {self.least} and {self.most:,}, not {value}.")
        if value < self.least:
            raise InputError(f"“{self.label}” must be {self.least} or more, not {value}.")


def option(default: Any, label: str, help: str = "", *, of: type | None = None, **limits: Any) -> Any:
    """A dataclass's field. `of` gives the type where the default is None."""
    declared = Option(of or type(default), default, label, help, **limits)
    return field(default=default, metadata={"option": declared})


def options_of(record: Any) -> dict[str, Option]:
    return {each.name: each.metadata["option"] for each in fields(record) if "option" in each.metadata}


def check_options(record: Any) -> None:
    for name, declared in options_of(record).items():
        declared.check(getattr(record, name))
