"""Mends the slips of spaCy's lemmatisers with simplemma's word lists.

spaCy knows a word's part of speech but invents lemmas (*erinneren*) or stops short (*il donne* → *donne*).
simplemma knows real lemmas, but no context. So its answer counts only where spaCy's is implausible.
"""

import re
from collections.abc import Iterator

from lexapp.corpus.analysis.clitics import bare_pronoun
from lexapp.corpus.analysis.languages import has_lemma_list, lemma_list
from lexapp.corpus.analysis.word_lists import is_known, lemmatize

_INFINITIVE = {
    "fr": re.compile(r"(er|[iï]r|re)$"),
    "de": re.compile(r"(en|[lr]n|tun|sein)$"),
    "es": re.compile(r"[aeií]r$"),
    "it": re.compile(r"[aeir]re$"),
    "pt": re.compile(r"[aeioô]r$"),
}
_FRENCH_PARTICIPLE = re.compile(r"(.+é)e?s?$")
_FRENCH_INVARIABLE = {"du": "de", "des": "de", "a": "à", "au": "à", "aux": "à", "s'": "si"}
_SHORTEST_COMPOUND_PART = 4
_LONGEST_WORD = 60
# Both lemmas are real words here, so no list can tell.
_SLIPS = {
    ("de", "VERB", "weißt"): "wissen",
    ("en", "AUX", "'s"): "be",
    ("en", "NOUN", "data"): "data",
    ("en", "NOUN", "taxes"): "tax",
    ("en", "NOUN", "thanks"): "thanks",
    ("en", "ADJ", "better"): "good",
    ("en", "ADJ", "best"): "good",
    ("fr", "AUX", "etes"): "être",
    ("fr", "VERB", "admirent"): "admirer",
    ("fr", "VERB", "ouvrent"): "ouvrir",
    ("fr", "VERB", "chante"): "chanter",
    ("fr", "VERB", "convient"): "convenir",
    ("fr", "VERB", "fonde"): "fonder",
    ("fr", "VERB", "fondent"): "fonder",
    ("fr", "NOUN", "madame"): "madame",
    ("fr", "ADJ", "belle"): "beau",
    ("fr", "ADJ", "belles"): "beau",
    ("fr", "ADJ", "due"): "dû",
    ("fr", "ADJ", "dues"): "dû",
}


def repaired_lemma(language: str, form: str, lemma: str, pos: str, features: str) -> str:
    if slip := _SLIPS.get((language, pos, form.lower())):
        return slip
    if language not in _INFINITIVE or len(form) > _LONGEST_WORD:
        return lemma
    lemma = lemma or form
    if language == "fr":
        return _french(form.lower(), lemma, pos, features)
    if pos in {"VERB", "AUX"}:
        return _infinitive(language, form.lower(), lemma.lower().partition(" ")[0], features)
    if pos == "NOUN" and language == "de" and not _is_lemma(lemma, language):
        return _german_noun(form) or lemma
    return lemma


def listed_lemma(language: str, form: str, pos: str) -> str:
    """For a word that a tagger left without a lemma."""
    if not has_lemma_list(language) or len(form) > _LONGEST_WORD:
        return form
    listed = lemmatize(form, lemma_list(language))
    # The list knows no tags, and may take a noun or adjective for a verb.
    if pos not in {"VERB", "AUX"} and language in _INFINITIVE and _is_verb_for(form, listed, language):
        listed = form
    return repaired_lemma(language, form, listed, pos, "")


def _is_verb_for(form: str, listed: str, language: str) -> bool:
    return bool(_INFINITIVE[language].search(listed)) and not form.startswith(listed)


def _french(form: str, lemma: str, pos: str, features: str) -> str:
    if pos == "PRON":
        return "lui" if lemma == "luire" else bare_pronoun(lemma) or lemma
    # spaCy looks these up without their tag, and finds the noun *sou* or the verb *durer*.
    if pos in {"ADP", "ADV", "CCONJ", "SCONJ"}:
        return _FRENCH_INVARIABLE.get(form, f"{form[:-1]}e" if form.endswith("'") and form[1:] else form)
    if pos not in {"VERB", "AUX", "NOUN", "ADJ"}:
        return lemma
    # Much of Europarl has lost its œ: `mise en uvre`.
    with_ligature = form.replace("oe", "œ", 1) if "oe" in form else form.replace("u", "œu", 1)
    if "œ" in with_ligature and is_known(with_ligature, "fr") and ("oe" in form or not is_known(form, "fr")):
        form, lemma = with_ligature, lemmatize(with_ligature, "fr")
        if pos == "NOUN" and lemma.endswith("er"):
            lemma = form.removesuffix("s")
    if pos in {"VERB", "AUX"}:
        return _infinitive("fr", form, lemma, features)
    if pos == "ADJ" and (participle := _FRENCH_PARTICIPLE.match(form)):
        return participle[1]
    if form.endswith("ies") and lemma.endswith("y"):
        return form[:-1]
    if form.endswith("aux") and (listed := lemmatize(form, "fr")).endswith("al"):
        return listed
    return lemma.replace("oeil", "œil")


def _infinitive(language: str, form: str, lemma: str, features: str) -> str:
    # A finite French verb never looks like its infinitive, though *il rencontre* has the ending of one.
    excluded = form if language == "fr" and "VerbForm=Fin" in features else None
    for candidate in _verb_candidates(language, form, lemma, features):
        if (
            candidate != excluded
            and _INFINITIVE[language].search(candidate)
            and is_known(candidate, language)
        ):
            return candidate
    return lemma


def _verb_candidates(language: str, form: str, lemma: str, features: str) -> Iterator[str]:
    if language == "de" and "VerbForm=Inf" in features and "zu" not in form[1:] and _is_lemma(form, language):
        yield form
    if _is_lemma(lemma, language):
        yield lemma
    yield lemmatize(form, language)
    if language == "fr" and form.endswith("e") and _is_lemma(f"{form}r", language):
        yield f"{form}r"
    # A form that is also a noun is listed as the noun. Its plural is the verb's alone.
    if language in ("de", "fr") and form.endswith(("e", "es")):
        yield lemmatize(form.removesuffix("s") + ("nt" if language == "fr" else "n"), language)
    yield lemmatize(lemma, language)


def _german_noun(form: str) -> str | None:
    """A compound that no list has inflects like its last part."""
    for start in (0, *range(_SHORTEST_COMPOUND_PART - 1, len(form) - _SHORTEST_COMPOUND_PART + 1)):
        head = form[start].upper() + form[start + 1 :]
        if is_known(head, "de") and (listed := lemmatize(head, "de"))[0].isupper():
            return form[:start] + (listed if form[start].isupper() else listed.lower())
    return None


def _is_lemma(word: str, language: str) -> bool:
    return is_known(word, language) and lemmatize(word, language) == word
