"""What EASy leaves out of each chunk: its head, and the tags and lemmas of its words."""

import re
from functools import lru_cache

from lexapp.corpus.analysis.word_lists import is_known, lemmatize

OBLIQUE_CLITICS = frozenset(["me", "m'", "te", "t'", "se", "s'", "nous", "vous", "lui", "leur", "y", "en"])
CLITICS = OBLIQUE_CLITICS.union(
    ["je", "j'", "tu", "il", "elle", "on", "ils", "elles", "ce", "c'", "ça", "cela"],
    ["le", "la", "les", "l'", "moi", "toi", "t", "ne", "n'"],
)
_PREPOSITION_STARTS = frozenset(
    ["jusqu'", "près", "autour", "auprès", "grâce", "face", "lors", "hors", "loin"]
)
_NEGATIONS = frozenset(["ne", "n'", "pas", "plus", "jamais", "point"])
_PREPOSITION_ENDS = frozenset(["de", "d'", "du", "des", "à", "au", "aux"])
_ARTICLES = frozenset(["le", "la", "les", "l'", "un", "une", "des", "du"])
# Forms that the dictionary files under a noun, or under a rarer verb.
_LEMMAS = {
    **dict.fromkeys(["été", "est", "suis", "sommes", "étant", "soit", "fût"], "être"),
    **dict.fromkeys(["a", "as", "avions", "aura", "eu"], "avoir"),
    **dict.fromkeys(["fait", "faits", "faite", "faites"], "faire"),
    **{"faut": "falloir", "mort": "mourir", "morte": "mourir", "né": "naître", "née": "naître"},
    **{"puis": "pouvoir", "devant": "devoir", "offre": "offrir", "sens": "sentir", "méprise": "mépriser"},
}
_ENDINGS = (
    *((ending, "er") for ending in ("ées", "és", "ée", "é", "es", "e", "ant", "ent", "ions", "ons")),
    *((ending, "ir") for ending in ("ies", "is", "ie", "it", "i", "issant")),
    *((ending, "re") for ending in ("ues", "us", "ue", "u", "ant", "tes", "ts", "te", "t", "s")),
)
_PARTICIPLES = {
    **{"mis": "mettre", "pris": "prendre", "quis": "quérir", "vert": "vrir", "fert": "frir", "enu": "enir"},
    **{"çu": "cevoir", "paru": "paraître", "connu": "connaître", "vu": "voir", "voulu": "vouloir"},
    **{"élu": "élire", "solu": "soudre", "int": "indre", "couru": "courir", "vécu": "vivre"},
}
_PARTICIPLE = re.compile(f"(.*?)({'|'.join(_PARTICIPLES)})e?s?")
_INFINITIVE = re.compile("(er|ir|ïr|re)$")


def bare(form: str) -> str:
    """In lower case, and without the hyphen of an inverted clitic."""
    return re.sub("^-(t-)?(?=.)", "", form.lower().replace("’", "'"))


def chunk_head(kind: str, words: list[str]) -> int:
    """Chunks end at their head, but for the clitics that follow a verb."""
    lexical = [place for place, word in enumerate(words) if any(map(str.isalnum, word))]
    if kind in ("NV", "PV"):
        lexical = [place for place in lexical if words[place] not in CLITICS | _NEGATIONS]
    return lexical[-1] if lexical else len(words) - 1


def inner_relation(kind: str, words: list[str], place: int) -> tuple[str, str]:
    """The relation and tag of a word that is not its chunk's head."""
    word = words[place]
    if not any(map(str.isalnum, word)):
        return "punct", "PUNCT"
    if kind in ("GP", "PV") and place < _preposition_length(words):
        return ("mark" if kind == "PV" else "case") if place == 0 else "fixed", "ADP"
    if kind not in ("NV", "PV"):
        return ("det", "DET") if word in _ARTICLES else ("dep", "X")
    if word in _NEGATIONS:
        return "advmod", "ADV"
    # A clitic that no relation names is reflexive, or fixed to the verb as in *il y a*.
    return ("expl:pv" if word in OBLIQUE_CLITICS else "dep"), "PRON"


def _preposition_length(words: list[str]) -> int:
    """*Jusqu' à* and *près de* come as two words."""
    return 2 if len(words) > 2 and words[0] in _PREPOSITION_STARTS and words[1] in _PREPOSITION_ENDS else 1


@lru_cache(maxsize=1 << 17)
def lemma(word: str, pos: str) -> str:
    if pos not in ("VERB", "AUX"):
        return lemmatize(word, "fr") if pos in ("NOUN", "ADJ") else word
    if word in _LEMMAS:
        return _LEMMAS[word]
    participle = _PARTICIPLE.fullmatch(word)
    if participle and _is_verb(infinitive := participle[1] + _PARTICIPLES[participle[2]]):
        return infinitive
    listed = lemmatize(word, "fr")
    if _INFINITIVE.search(listed) and not (listed.endswith("re") and _is_verb(f"{listed}r")):
        return listed
    # The dictionary knows no tags, and took *porte* or *reçu* for a noun: ask it for a sister form.
    guesses = [
        word.removesuffix(ending) + infinitive for ending, infinitive in _ENDINGS if word.endswith(ending)
    ]
    guesses += [lemmatize(sister, "fr") for sister in (f"{listed}es", f"{listed}e", f"{listed}s", listed)]
    return next(filter(_is_verb, guesses), listed)


def _is_verb(guess: str) -> bool:
    """Whether the dictionary leads a conditional or an imperfect back to this infinitive."""
    if not _INFINITIVE.search(guess):
        return False
    forms = (f"{stem}ait" for stem in (guess.removesuffix("e"), guess[:-2], guess[:-3]))
    return any(is_known(form, "fr") and lemmatize(form, "fr") == guess for form in forms)
