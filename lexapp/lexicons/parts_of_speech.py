"""FrameNet's letters for parts of speech, in which every entry is written."""

CONTENT = ("v", "n", "a")
PARTS_OF_SPEECH = [
    ("v", "verb"),
    ("n", "noun"),
    ("a", "adjective"),
    ("adv", "adverb"),
    ("prep", "preposition"),
]
"""Those that a form offers."""
_SPELLINGS = {
    "v": ("verb", "aux", "verbe"),
    "n": ("noun", "propn", "nom"),
    "a": ("adj", "adjective", "adjectif"),
    "adv": ("adverb", "adverbe"),
    "prep": ("adp", "preposition"),
    "c": ("cconj", "conj", "cc"),
    "scon": ("sconj",),
    "art": ("det",),
    "num": (),
    "pron": (),
    "intj": (),
    "idio": (),
    "part": (),
    "x": ("sym",),
}
_LETTERS = {name: letters for letters, names in _SPELLINGS.items() for name in (letters, *names)}


def framenet_pos(tag: str) -> str:
    """`v` for `V`, `verb` or Universal Dependencies' `VERB`. An unknown tag only loses its capitals."""
    return _LETTERS.get(tag.lower(), tag.lower())


def is_pos(tag: str) -> bool:
    return tag.lower() in _LETTERS


def unit_name(lemma: str, pos: str) -> str:
    return f"{lemma}.{pos}" if pos else lemma


def split_unit_name(name: str) -> tuple[str, str]:
    """`promise.v` is (promise, v), and `etc.` has no part of speech."""
    lemma, _, tag = name.rpartition(".")
    return (lemma, framenet_pos(tag)) if lemma and is_pos(tag) else (name, "")
