"""Languages: their codes and names, and whether a text is in the one that it is given as."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lexapp.errors import InputError

_SAMPLES = 40
_SAMPLE_LETTERS = 300
_FEWEST_LETTERS = 40
# Another language must be this many times as likely: Croatian always looks a little like Bosnian.
_ODDS = 100
# These need no look into the ISO tables, which take 20 MB.
_COMMON = {"de", "en", "es", "fr", "it", "nl", "pt"}
_IDENTIFIED_AS = {"nb": "no", "sh": "hr", "cnr": "sr", "cmn": "zh", "fil": "tl", "arb": "ar"}


def language_code(given: str) -> str:
    """The shortest ISO 639 code, which the models go by: `de` for `deu`, `ger`, `de-AT` or `German`."""
    code = shortest_code(given)
    if code not in _COMMON and not _iso_language(code) and not re.fullmatch("q[a-t][a-z]", code):
        raise InputError(
            f"“{given[:20]}” is no ISO 639 code. Give one such as de or gsw, or qaa for a language without any."
        )
    return code


@lru_cache
def shortest_code(given: str) -> str:
    """An unknown code stays as it is."""
    typed = re.split("[-_]", given.strip().lower())[0]
    if typed in _COMMON:
        return typed
    language = _iso_language(typed) or (len(typed) > 3 and _iso_language(typed.title()))
    code = (language and (language.pt1 or language.pt3)) or typed
    # spaCy and simplemma know written Norwegian as Bokmål.
    return "nb" if code == "no" else code


def language_name(code: str) -> str:
    language = _iso_language(code)
    return language.name.partition(" (")[0] if language else code


def _iso_language(code_or_name: str) -> Any:
    from iso639 import Lang, is_language  # Most pages and commands name no language.

    return Lang(code_or_name) if is_language(code_or_name) else None


def samples(count: int, text_at: Callable[[int], str]) -> list[str]:
    """Stretches from all over a file of `count` sentences or words."""
    stretches = []
    step = count // _SAMPLES + 1
    stretch, place = "", 0
    while place < count:
        stretch += f"{text_at(place)[: 2 * _SAMPLE_LETTERS]} "
        place += 1
        if len(stretch) >= _SAMPLE_LETTERS or place == count:
            stretches.append(stretch)
            stretch, place = "", -(-place // step) * step
    return [stretch for stretch in stretches if sum(map(str.isalpha, stretch)) >= _FEWEST_LETTERS]


def word_samples(words: Sequence[str]) -> list[str]:
    """For a lexicon. A few words may be alike in many languages, so a short list gives none."""
    distinct = list(dict.fromkeys(words))
    return [
        stretch for stretch in samples(len(distinct), distinct.__getitem__) if len(stretch) >= _SAMPLE_LETTERS
    ]


def other_language(stretches: Sequence[str], language: str) -> str | None:
    """What the text looks like, if most of it is clearly not in `language`."""
    if not stretches:
        return None
    expected = _IDENTIFIED_AS.get(language, language)
    # Of a language that the identifier lacks, it can only be said that it is not English.
    is_known = expected in _identifier().labels
    others: Counter[str] = Counter()
    for number, stretch in enumerate(stretches, 1):
        ranking = _identifier().rank(stretch)
        best, probability = ranking[0]
        is_clear = probability > max(0.5, _ODDS * dict(ranking).get(expected, 0))
        if is_clear and best != "zxx" and (is_known or best == "en"):
            others[best] += 1
        if 2 * (number - others.total()) >= len(stretches):
            return None
    return others.most_common(1)[0][0]


def check_language(stretches: Sequence[str], language: str, path: Path, part: str = "") -> None:
    """`part` names a part of the file, as in `its second column`."""
    if other := other_language(stretches, language):
        found, expected = language_name(other), language_name(language)
        raise InputError(
            f"{part} looks like {found}, not {expected}. ".lstrip()
            + f"If it is {expected} all the same, such as a dialect or an old text, insist on the language",
            path,
            option="--insist",
        )


@cache
def _identifier() -> Any:
    # Only reading a new file needs these.
    import numpy as np
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    from lexapp.files.unpacked import unpacked

    def unpack() -> Any:
        identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
        identifier.tk_nextmove = np.array(identifier.tk_nextmove)
        return identifier

    identifier = unpacked("py3langid", "model", unpack)
    # Its automaton reads one number at a time, which NumPy is slow at.
    identifier.tk_nextmove = identifier.tk_nextmove.data
    return identifier
