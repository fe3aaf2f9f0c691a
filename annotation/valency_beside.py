"""A verb's senses beside its frames in the valency projects that the same person may read."""

from collections.abc import Sequence
from typing import NamedTuple

from annotation.lexicon_sight import LexiconSight
from lexapp.entries.articles import Illustrated
from lexapp.entries.attesting import project_framenet
from lexapp.entries.models import LexiconEntry
from lexapp.entries.roles.comparing import shows_frame
from lexapp.errors import InputError
from lexapp.lexicons.notation import REFLEXIVE, Frame, parse_frame, verb_spelling
from lexapp.lexicons.patterns import pattern_in_words
from lexapp.lexicons.reflexives import without_reflexive
from lexapp.projects.models import Project


class SensePattern(NamedTuple):
    entry_id: int
    frame: str
    pattern: str
    wording: str
    lines: int
    standing: str


class VerbFrame(NamedTuple):
    entry: LexiconEntry
    wording: str
    patterns: list[SensePattern]
    """Those that show it."""


class ValencyBeside(NamedTuple):
    project: Project
    frames: list[VerbFrame]
    lacking: list[SensePattern]
    """Those that show none of its frames."""
    partial: bool
    """Some entries are withheld there, so that a pattern may only seem to be lacking."""


def valency_beside(seen: LexiconSight, senses: Sequence[Illustrated]) -> list[ValencyBeside]:
    """`senses` are those of one word."""
    verbs = [each.article for each in senses if each.article.pos == "v"]
    framenet = project_framenet(seen.project)
    if not (verbs and framenet):
        return []
    lemma = without_reflexive(verbs[0].lemma)
    pronoun = f",{REFLEXIVE}" * (lemma != verbs[0].lemma)
    patterns = [
        SensePattern(each.id, each.frame, name, pattern_in_words(name), lines, standing)
        for each in verbs
        for name, lines, standing, _ in each.patterns
    ]

    def shows(pattern: SensePattern, slots: Frame) -> bool:
        frame = framenet.frames.get(pattern.frame)
        return shows_frame(pattern.pattern + pronoun, frame.core_elements if frame else (), slots)

    found = []
    for project in Project.objects.of(seen.user).filter(language=seen.project.language).order_by("id"):
        if project.kind.has_senses:
            continue
        other = LexiconSight.of(seen.user, project)
        frames = [
            VerbFrame(
                entry,
                project.kind.explain(entry.form, project.language, None),
                [each for each in patterns if shows(each, _slots(entry))],
            )
            for entry in other.shown(other.listed(lemma=verb_spelling(lemma)))
        ]
        lacking = [each for each in patterns if not any(each in frame.patterns for frame in frames)]
        found.append(ValencyBeside(project, frames, lacking, bool(other.judging_in)))
    return found


def _slots(entry: LexiconEntry) -> Frame:
    try:
        return parse_frame(entry.frame)
    except InputError:  # An imported item may be in a notation of its own.
        return ()
