"""What spaCy's German model needs help with: *du*, commands, today's spelling, and forms of two verbs."""

from collections.abc import Iterator

import numpy as np

from lexapp.corpus.analysis.rephrasing import (
    IMPERATIVE,
    SECOND_PERSON,
    SECOND_PERSON_PRONOUN,
    Phrase,
    Rules,
    Shown,
)
from lexapp.corpus.analysis.word_lists import is_known, lemmatize
from lexapp.corpus.text import Text, Token

_OLD_SPELLINGS = {
    word: word.replace("ss", "ß")
    for word in "dass muss musste mussten müsste müssten lässt".split()  # noqa: SIM905
}
_THIRD_PERSON = {
    **{"bist": "ist", "warst": "war", "hast": "hat", "weißt": "weiß", "musst": "muß"},
    **{"wirst": "wird", "wurdest": "wurde", "würdest": "würde"},
}
_ADVERBS = {"äußerst", "einst", "längst", "höchst", "fast", "ernst", "fest", "ist"}
_STRONG_COMMANDS = {"gib", "nimm", "lies", "hilf", "sieh", "sprich", "iss", "vergiss", "wirf", "triff"}
# The verb that a form belongs to beside each auxiliary, and without any.
_TWO_VERBS = {
    "gehört": {"haben": "hören", "werden": "hören", "": "gehören"},
    "gefallen": {"sein": "fallen", "haben": "gefallen", "": "gefallen"},
    "geraten": {"sein": "geraten", "haben": "raten", "": "geraten"},
    "gelangt": {"sein": "gelangen", "haben": "langen", "": "gelangen"},
}
_CLAUSE_BREAKS = {"PUNCT", "CCONJ", "SCONJ"}
_OF_BELONGING = {"zu", "zum", "zur", "dazu", "mir", "dir", "ihm", "ihnen", "dem", "einem", "meinem", "seinem"}


def _phrases(forms: list[str]) -> Iterator[Phrase]:
    words = [form.lower() for form in forms]
    has_du = "du" in words
    for place, form in enumerate(forms):
        may_be_verb = has_du and (form.islower() or words[place + 1 : place + 2] == ["du"])
        if form in _OLD_SPELLINGS:
            yield [Shown(_OLD_SPELLINGS[form], place)]
        elif words[place] == "du":
            yield [Shown("Er" if place == 0 else "er", place, SECOND_PERSON_PRONOUN)]
        elif may_be_verb and (third := _third_person(words[place])):
            yield [Shown(third if form.islower() else third.capitalize(), place, SECOND_PERSON)]
        elif (place == 0 or not forms[place - 1][0].isalnum()) and _is_command(form):
            yield [Shown("Er"), Shown(f"{words[place]}t", place, IMPERATIVE)]


def _is_command(form: str) -> bool:
    """*Nimm* and *Mach*, but not *Fall*, which the word list has as a noun."""
    word = form.lower()
    return form.istitle() and (word in _STRONG_COMMANDS or lemmatize(form, "de") == f"{word}en")


def _third_person(word: str) -> str | None:
    """None unless the word is a verb's second person and nothing else, as *gibst* is and *passt* is not."""
    if word in _THIRD_PERSON:
        return _THIRD_PERSON[word]
    if not word.endswith("st") or word in _ADVERBS:
        return None
    verb, stem = lemmatize(word, "de"), word.removesuffix("st")
    if not verb.endswith("n") or verb.endswith(("sen", "ßen")):
        return None
    guesses = (stem, f"{stem}t") if stem.endswith("te") else (f"{stem}t", stem)
    return next(
        (guess for guess in guesses if is_known(guess, "de") and lemmatize(guess, "de") == verb), None
    )


RULES = Rules(lambda form: form in _OLD_SPELLINGS or form.lower() == "du" or _is_command(form), _phrases)


def with_settled_participles(text: Text, open_tokens: np.ndarray | bool = True) -> Text:
    """*Hat gehört* is *hören*, and *gehört ihm* is *gehören*. Only the open tokens may change."""
    is_verb = text.where("pos", lambda pos: pos == "VERB")
    tokens = np.flatnonzero(
        text.where("form", lambda form: form.lower() in _TWO_VERBS) & is_verb & open_tokens
    )
    readings = [_participle_reading(text, token) for token in tokens.tolist()]
    return text.revised(
        tokens, lemma=[lemma for lemma, _ in readings], features=[features for _, features in readings]
    )


def _participle_reading(text: Text, token: int) -> tuple[str, str]:
    sentence = int(text.sentence_of(np.array(token)))
    words, place = text.sentence(sentence), token - int(text.starts[sentence])
    breaks = [at for at, word in enumerate(words) if word.pos in _CLAUSE_BREAKS]
    start = max((at + 1 for at in breaks if at < place), default=0)
    clause = words[start : min((at for at in breaks if at > place), default=len(words))]
    verbs = _TWO_VERBS[words[place].form.lower()]
    lemmas = {word.lemma for word in clause if word.pos in ("AUX", "VERB")}
    auxiliary = next((lemma for lemma in verbs if lemma in lemmas), "")
    if not auxiliary and "VerbForm=Part" not in words[place].features:
        return verbs[""], words[place].features
    # A participle whose auxiliary stands in another clause has its commonest reading.
    verb = verbs[auxiliary] if auxiliary else next(iter(verbs.values()))
    owners = [
        word
        for before, word in zip([None, *clause], clause, strict=False)
        if word.form.lower() in _OF_BELONGING and not (before and before.pos == "ADP")
    ]
    # *Hat ihm gehört*, *hat zu Polen gehört*; but *hat ihn zum ersten Mal gehört*.
    if verb == "hören" and auxiliary == "haben" and owners and not _has_object(clause):
        verb = "gehören"
    return verb, "VerbForm=Part"


def _has_object(clause: list[Token]) -> bool:
    return any("Case=Acc" in word.features or word.form == "Mal" for word in clause)
