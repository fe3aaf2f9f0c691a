"""Taking people's names out of what they wrote."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from annotation.imports.people import stand_ins
from annotation.models import JudgementImport
from lexapp.accounts.models import User
from lexapp.projects.models import Project

SOMEONE = "[name]"
_NO_NAMES = {"annotator", "rater", "coder", "judge", "lead", "viewer", "label", "first", "second", "third"}
_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "ø": "oe", "å": "aa"})
# The letters of scripts that part words with spaces. In the others, a name may touch its neighbours.
_LETTER = r"[^\W\d_\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\U0010ffff]"


class Pseudonyms:
    """Knows everyone who was ever in the project. `numbered` has what to call some of them, by user id."""

    def __init__(self, project: Project, numbered: Mapping[int, str] | None = None) -> None:
        self.project, self.numbered = project, numbered or {}

    def in_text(self, text: str) -> str:
        if not text or not self._owners:
            return text
        text, pieces, done = unicodedata.normalize("NFC", text), [], 0
        for match in self._pattern.finditer(_plain(text)):
            start, end = match.span("name")
            # In lower case, two letters are more likely a word than Li, An or someone's initials.
            if end - start == 2 and text[start:end].islower() and text[start:end] not in self._as_written:
                continue
            [owner, *namesakes] = self._owners[match["name"]]
            pieces += [text[done:start], SOMEONE if namesakes else self.numbered.get(owner, SOMEONE)]
            done = end
        return "".join([*pieces, text[done:]])

    @cached_property
    def _names(self) -> list[tuple[str, int]]:
        members = User.objects.filter(memberships__project=self.project)
        tables = JudgementImport.objects.filter(campaign__project=self.project)
        names = [
            *((name, each.id) for each in members for name in (each.name, each.username, each.email)),
            *stand_ins(self.project).values_list("name", "id"),
            *(named for people in tables.values_list("people", flat=True) for named in people.items()),
        ]
        return [(spelling, user_id) for name, user_id in names for spelling in _spellings(name)]

    @cached_property
    def _as_written(self) -> set[str]:
        return {name for name, _ in self._names}

    @cached_property
    def _owners(self) -> dict[str, set[int]]:
        owners = defaultdict(set)
        for name, user_id in self._names:
            for spelling in (name, name.lower().translate(_WRITTEN_OUT)):
                owners[_plain(spelling)].add(user_id)
        return owners

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """The longest name first. An `s` may follow one of three letters or more, as in *Annas Urteil*."""
        names = "|".join(map(re.escape, sorted(self._owners, key=len, reverse=True)))
        start, end = f"(?:(?<!{_LETTER})|(?!{_LETTER}))", f"(?:(?!{_LETTER})|(?<!{_LETTER}))"
        return re.compile(rf"{start}(?P<name>{names})(?:(?<=\w{{3}})s)?{end}")


def _spellings(name: str) -> Iterator[str]:
    """The whole, and each part that names someone by itself: not *van*, an initial or *annotator*."""
    name = unicodedata.normalize("NFC", name.strip())
    words = re.findall(r"[^\W\d_]+", name.partition("@")[0])
    telling = [word for word in words if word.lower() not in _NO_NAMES and len(word) > 1]
    if telling or (len(words) == 1 and words[0] != name and words[0].lower() not in _NO_NAMES):
        yield name
    yield from (word for word in telling if name.islower() or not word.islower() or len(word) > 3)
    if len(words) == 2 and not any(letter.lower() != letter.upper() for letter in name):
        yield "".join(words)


def _plain(text: str) -> str:
    """Without case and accents, and as long as the text, so that a match has the same place in both."""
    return text.lower() if text.isascii() else "".join(map(_plain_letter, text))


@lru_cache(maxsize=4096)
def _plain_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter.lower())
    return parts[0] if all(map(unicodedata.combining, parts[1:])) else letter
