from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow.compute as pc

from lexapp.corpus.arrays import offsets
from lexapp.corpus.links import FORWARD, SYMMETRIC, Links
from lexapp.corpus.repeats import repeated_pairs
from lexapp.corpus.text import Text
from lexapp.files.store import array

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

    @classmethod
    def pooled(cls, parts: Sequence["Corpus"]) -> "Corpus":
        """End to end. Beside parallel text, a sentence without a translation has an empty English side."""
        if len(parts) == 1:
            return parts[0]
        text = Text.concatenate([part.text for part in parts])
        aligned = [part.links for part in parts if part.links]
        if not aligned:
            return cls(text)
        english = [part.source or Text.from_sentences("en", [()] * len(part.text)) for part in parts]
        sources, targets = (
            offsets([len(side.heads) for side in sides]) for sides in (english, [part.text for part in parts])
        )
        moved = [
            (part.links, sources[number], targets[number]) for number, part in enumerate(parts) if part.links
        ]
        directional = all(links.directional for links in aligned)
        flags = np.concatenate([links.flags for links in aligned])
        joined = Links(
            np.concatenate([links.source + np.int32(start) for links, start, _ in moved]),
            np.concatenate([links.target + np.int32(start) for links, _, start in moved]),
            flags if directional else flags & (FORWARD | SYMMETRIC),
            np.concatenate([links.posterior for links in aligned]),
            directional,
        )
        return cls(text, Text.concatenate(english), joined)

    def repeats(self) -> np.ndarray:
        """For each sentence pair, whether it repeats an earlier one."""
        assert self.source is not None
        filled = (self.source.lengths > 0) & (self.text.lengths > 0)
        # Other sentences seldom have the very same letters, which is quickly seen.
        _, kinds, counts = np.unique(_letter_sums(self.source), return_inverse=True, return_counts=True)
        return repeated_pairs(filled & (counts[kinds] > 1), self.source.forms, self.text.forms)

    def save(self, folder: Path) -> None:
        self.text.save(folder / TEXT)
        if self.source is not None and self.links is not None:
            self.source.save(folder / SOURCE)
            self.links.save(folder / LINKS)


def _letter_sums(text: Text) -> np.ndarray:
    """For each sentence a number that depends on its letters alone: not on their order, case or spacing."""
    forms = pc.replace_substring(pc.utf8_lower(array(text.types, "form").dictionary), " ", "")
    of_byte = np.random.default_rng(0).integers(1 << 32, size=256, dtype=np.uint32)
    letters = np.frombuffer("".join(forms.to_pylist()).encode(), np.uint8)
    of_type = _sums(of_byte[letters], offsets(pc.binary_length(forms).to_numpy()))[text.type_codes("form")]
    return _sums(of_type[text.token_types], text.starts)


def _sums(values: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    return np.diff(offsets(values, np.uint32)[bounds])
