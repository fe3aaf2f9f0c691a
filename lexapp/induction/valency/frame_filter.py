"""Gardent's frame filter: a frame that no reference gives to any verb is taken for a parsing error."""

from collections import defaultdict
from collections.abc import Sequence

from lexapp.lexicons.detail import common_detail
from lexapp.lexicons.lexicon import Lexicon
from lexapp.lexicons.matching import open_frames
from lexapp.lexicons.notation import Detail, at_detail


def compared_frames(frame: str, detail: Detail) -> tuple[str, ...]:
    """The ways in which a lexicon of this detail could list the frame."""
    frame = at_detail(frame, detail)
    return (frame,) if detail is Detail.COARSE else open_frames(frame)


class FrameFilter:
    def __init__(self, references: Sequence[Lexicon]) -> None:
        self._verbs: dict[Detail, defaultdict[str, set[str]]] = {}
        for reference in references:
            detail = common_detail(reference.entries)
            verbs = self._verbs.setdefault(detail, defaultdict(set))
            for entry in reference.entries:
                verbs[at_detail(entry.frame, detail)].add(entry.lemma)

    def knows(self, frame: str, apart_from: str = "") -> bool:
        """Without a reference, every frame passes. The entries of the verb `apart_from` do not count."""
        return not self._verbs or any(
            verb != apart_from
            for detail, verbs in self._verbs.items()
            for listed in compared_frames(frame, detail)
            for verb in verbs.get(listed, ())
        )
