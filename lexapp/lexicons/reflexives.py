"""How dictionaries cite a reflexive verb."""

import re

REFLEXIVE_PATTERNS = {
    "de": "sich {}",
    "nl": "zich {}",
    "fr": "se {}",
    "ca": "{}-se",
    "es": "{}se",
    "pt": "{}-se",
    "ro": "se {}",
    "da": "{} sig",
    "sv": "{} sig",
    "nb": "{} seg",
    "pl": "{} się",
    "cs": "{} se",
    "sl": "{} se",
    "hr": "{} se",
}
# A vowel or a mute h: *s'habituer*, but *se hâter* and *se heurter*.
_FRENCH_ELISION = re.compile(r"[aâeéèêiîoôuœ]|h(ab|arm|éb|éli|on|or|um|y)")
_PRONOUN = re.compile(r"^(?:se |s['’] ?|sich |zich )|(?: sig| seg| się| se|-se)$")


def reflexive_lemma(verb: str, language: str) -> str:
    if language == "fr" and _FRENCH_ELISION.match(verb):
        return f"s'{verb}"
    return REFLEXIVE_PATTERNS[language].format(verb)


def without_reflexive(lemma: str) -> str:
    return _PRONOUN.sub("", lemma)
