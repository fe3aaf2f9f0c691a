"""What spaCy's French model needs help with: questions, commands, and nouns that look like verbs."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lexapp.corpus.analysis.clitics import ENCLITIC, bare_pronoun, split_enclitics
from lexapp.corpus.analysis.rephrasing import FINITE, IMPERATIVE, PRESENT, PRONOUN, Phrase, Rules, Shown
from lexapp.corpus.analysis.word_lists import lemmatize
from lexapp.corpus.text import NO_HEAD, Text

_SUBJECTS = {"je", "tu", "il", "elle", "on", "ils", "elles", "ce"}
# In the order in which they stand before a verb.
_OBJECTS = "me m' te t' se s' nous vous le la les l' lui leur y en".split()  # noqa: SIM905
_BEFORE_VERB = {"ne", "n'", *_OBJECTS}
_UNSTRESSED = {"moi": "me", "toi": "te"}
_ELIDED = {"je": "j'", "ce": "c'", "me": "m'", "te": "t'", "se": "s'", "le": "l'", "la": "l'"}
_ENCLITIC_RELATIONS = {"-le": "obj", "-la": "obj", "-les": "obj", "-lui": "iobj", "-leur": "iobj"}
_VOWEL = re.compile("[aàâeéèêiîoôuœyh]")
_COORDINATORS = {"et", "mais", "ou", "alors", "puis", "donc"}
# No pronoun is spelt like these, as one is like *le* or *ce*.
_DETERMINERS = re.compile(r"(?i)cet|cette|ces|[mst]a|[mst]es|mon|[nv]otre|[nv]os|leurs|aux?|du|chaque")


def _phrases(forms: list[str]) -> Iterator[Phrase]:
    words = [form.lower() for form in forms]
    free = 0
    for place, word in enumerate(words):
        verb, *attached = split_enclitics(word)
        if place < free or not verb[-1:].isalpha():
            continue
        end = place + 1
        while end < len(words) and (ENCLITIC.fullmatch(words[end]) or _ends_elision(words, end, place)):
            end += 1
        # Text that came tokenised may have the pronouns inside the verb's token.
        after = [Shown(bare_pronoun(pronoun)) for pronoun in attached]
        after += [Shown(bare_pronoun(words[at]), at, PRONOUN) for at in range(place + 1, end)]
        first = place
        while first > free and words[first - 1] in _BEFORE_VERB:
            first -= 1
        if len(after) == 1 and _is_subject(after[0].form, words, first, place):
            before = [Shown(words[at], at) for at in range(first, place)]
            if first > free and words[first - 1] in ("que", "qu'") and after[0].form != "ce" and not before:
                first -= 1
                before = [Shown("le", first)]
            # The model takes *il y a* for the preposition, as in *il y a dix ans*.
            is_existential = verb == "a" and words[place - 1 : place] == ["y"]
            shown = Shown("aura", place, PRESENT) if is_existential else Shown(verb, place, FINITE)
            yield _spelt([*after, *before, shown], forms[first])
        elif after or (_opens_clause(words, place) and _is_plural_command(forms[place])):
            yield _spelt(_command(verb, place, after), forms[place])
        else:
            continue
        free = end


def _ends_elision(words: list[str], place: int, verb: int) -> bool:
    """The *en* of *va-t'en*."""
    return place > verb + 1 and words[place - 1].endswith("'") and words[place] in ("en", "y")


def _opens_clause(words: list[str], place: int) -> bool:
    return place == 0 or not words[place - 1][0].isalnum() or words[place - 1] in _COORDINATORS


def _is_subject(pronoun: str, words: list[str], first: int, verb: int) -> bool:
    """*Vous* is the subject of *venez-vous ?*, and the object of *taisez-vous !*"""
    if pronoun in _SUBJECTS or (first < verb and pronoun in ("nous", "vous")):
        return True
    asks = next((word for word in words[verb:] if word[0] in ".!?"), "") == "?"
    return pronoun == _addressed(split_enclitics(words[verb])[0]) and (asks or not _opens_clause(words, verb))


def _is_plural_command(form: str) -> bool:
    """*Prenez* and *Prenons*, but not *Assez* or *Questions*."""
    return bool(re.fullmatch(r"\w\w+(ez|[^i]ons)", form)) and (
        form.istitle() and lemmatize(form.lower(), "fr").endswith(("er", "ir", "re"))
    )


def _addressed(verb: str) -> str:
    if verb.endswith(("ez", "tes")):
        return "vous"
    return "nous" if verb.endswith(("ons", "mes")) else "il"


def _command(verb: str, place: int, pronouns: Phrase) -> Phrase:
    pronouns = [word._replace(form=_UNSTRESSED.get(word.form, word.form)) for word in pronouns]
    pronouns.sort(key=lambda word: _OBJECTS.index(word.form) if word.form in _OBJECTS else 0)
    subject = _addressed(verb)
    # The model tells a reflexive from an object only in the third person.
    if any(word.form in ("me", "m'", "te", "t'", "nous", "vous") for word in pronouns):
        pronouns = [
            word._replace(form="se") if word.form in ("te", "t'", subject) else word for word in pronouns
        ]
        subject = "il"
    # *Ils la ferment* is surely a verb, and *il la ferme* is not.
    if verb.endswith("e"):
        subject, verb = "ils", f"{verb}nt"
    return [Shown(subject), *pronouns, Shown(verb, place, IMPERATIVE)]


def _spelt(phrase: Phrase, opening: str) -> Phrase:
    forms = [word.form for word in phrase]
    for number in reversed(range(len(forms) - 1)):
        if _VOWEL.match(forms[number + 1]):
            forms[number] = _ELIDED.get(forms[number], forms[number])
    if opening[0].isupper():
        forms[0] = forms[0].capitalize()
    return [word._replace(form=form) for word, form in zip(phrase, forms, strict=True)]


RULES = Rules(lambda form: ENCLITIC.search(form) or _is_plural_command(form), _phrases)


def revised(text: Text) -> Text:
    """Mends what the words themselves put beyond doubt."""
    text = _with_nouns_after_determiners(text)
    return _with_attached_enclitics(text) if text.has("relation") else text


def _with_attached_enclitics(text: Text) -> Text:
    """*-Les* is the object of the verb that it leans on, and *-lui* its dative."""
    is_enclitic = text.where("form", ENCLITIC.fullmatch)
    tokens = np.flatnonzero(text.where("form", lambda form: form.lower() in _ENCLITIC_RELATIONS))
    verbs = tokens - 1 - is_enclitic[tokens - 1]
    starts = text.starts[text.sentence_of(tokens)]
    # A pronoun that the parser made a head could end up above its own verb.
    governors = (np.repeat(text.starts[:-1], text.lengths) + text.heads)[text.heads != NO_HEAD]
    is_safe = (verbs >= starts) & ~np.isin(tokens, governors)
    tokens, heads = tokens[is_safe], text.heads.copy()
    heads[tokens] = (verbs - starts)[is_safe]
    relations = [_ENCLITIC_RELATIONS[form.lower()] for form in text.values("form", tokens)]
    return replace(text, heads=heads).revised(tokens, relation=relations)


def _with_nouns_after_determiners(text: Text) -> Text:
    """The *offre* of *cette offre* is no verb."""
    is_finite = text.where("features", lambda features: FINITE in features)
    follows = np.roll(text.where("form", _DETERMINERS.fullmatch), 1)
    follows[text.starts[text.starts < len(follows)]] = False
    tokens = np.flatnonzero(is_finite & follows & text.where("pos", lambda pos: pos == "VERB"))
    forms = [form.lower() for form in text.values("form", tokens)]
    lemmas = [form.removesuffix("s") if form.endswith("es") else form for form in forms]
    return text.revised(tokens, lemma=lemmas, pos=["NOUN"] * len(tokens), features=[""] * len(tokens))
