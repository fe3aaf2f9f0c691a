from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from lexapp.corpus.links import Links
from lexapp.corpus.repeats import repeated_pairs
from lexapp.corpus.text import Text

TEXT, SOURCE, LINKS = "text", "source", "links.arrow"


@dataclass(frozen=True, eq=False)
class Corpus:
    """The text whose words are judged and, in a parallel corpus, the English side and the links."""

    text: Text
    source: Text | None = None
    links: Links | None = None

    @classmethod
    def open(cls, folder: Path) -> Self:
        text = Text.open(folder / TEXT)
        if not (folder / SOURCE).exists():
            return cls(text)
        return cls(text, Text.open(folder / SOURCE), Links.open(folder / LINKS))

    def repeats(self) -> np.ndarray:
        """For each sentence pair, whether it repeats an earlier one."""
        assert self.source is not None
        filled = (self.source.lengths > 0) & (self.text.lengths > 0)
        return repeated_pairs(filled, self.source.forms, self.text.forms)

    def save(self, folder: Path) -> None:
        self.text.save(folder / TEXT)
        if self.source is not None and self.links is not None:
            self.source.save(folder / SOURCE)
            self.links.save(folder / LINKS)
