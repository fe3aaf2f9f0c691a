from dataclasses import dataclass, field

PREVIEW_ROWS = 8
PREVIEW_CHARACTERS = 300


@dataclass(frozen=True)
class Preview:
    """What a reader understood of a file, for the user to check before it is used."""

    format: str
    counts: dict[str, int]
    """Keyed by a plural noun: `sentence pairs`, `empty pairs`."""
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
