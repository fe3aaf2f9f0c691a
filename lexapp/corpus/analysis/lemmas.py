"""One lemma in one spelling, whichever tagger gave it."""

import re
from collections import Counter

import numpy as np
import pyarrow.compute as pc

from lexapp.corpus.analysis.cleaning import unescaped
from lexapp.corpus.analysis.tokenizer import TYPOGRAPHY, plain_form
from lexapp.corpus.text import Field, Text
from lexapp.files.store import array

_PLACEHOLDER = re.compile(r"(?i)<[\w -]+>|@\w+@|-PRON-|unknown|unk|no_?(def|lemma)|none|null|[?*_-]*")
# Morphemes in the tag sets of KAIST, which spaCy has, and of Sejong.
_KOREAN_INFLECTION = re.compile(r"(?i)[je]|vcp|xsn")
_KOREAN_PREDICATE = re.compile(r"(?i)(?P<VERB>pv|vv|xsv)|(?P<ADJ>pa|va|xsm|xsa)|(?P<AUX>px|vx)")


def normal_lemma(language: str, form: str, lemma: str, pos: str) -> str:
    if not lemma or lemma == "--" or not any(map(str.isalpha, form)):
        lemma = form
    if pos == "PROPN":
        return lemma
    if pos == "NOUN" and language == "de":
        return lemma[0].upper() + lemma[1:]
    return lemma.lower()


def one_word(language: str, form: str, lemma: str, pos: str, tag: str) -> tuple[str, str]:
    """The lemma and part of speech without what is attached: *allontanarsi* is not *allontanare si*."""
    if language == "ko":
        return _korean(lemma, pos, tag)
    return (lemma if " " in form else lemma.partition(" ")[0]), pos


def _korean(lemma: str, pos: str, tag: str) -> tuple[str, str]:
    """A word loses its particles and endings, and a predicate is cited with 다."""
    parts, tags = lemma.split("+"), tag.split("+")
    if len(parts) < 2 or not all(parts):
        return lemma, pos
    if len(tags) != len(parts):
        # The tagger and the lemmatiser disagree, so only the last morphemes can be matched.
        tags = [tags[0]] * (len(parts) - len(tags)) + tags[-len(parts) :]
    while len(parts) > 1 and _KOREAN_INFLECTION.match(tags[-1]):
        del parts[-1], tags[-1]
    # UD calls a noun with a locative particle an adverb, and a verb with a linking ending a conjunction.
    if predicate := _KOREAN_PREDICATE.match(tags[-1]):
        return "".join(parts) + "다", str(predicate.lastgroup)
    is_noun = tags[-1].lower().startswith(("nc", "nng")) and pos not in ("NOUN", "PROPN")
    return "".join(parts), "NOUN" if is_noun else pos


def with_settled_lemmas(text: Text) -> Text:
    """For analysed text from elsewhere: mends escapes and ligatures, placeholders, and choices like `a|b`."""
    if not text.has("lemma"):
        return text
    doubtful = text.where("lemma", lambda lemma: "|" in lemma or _PLACEHOLDER.fullmatch(lemma))
    tokens = np.flatnonzero(doubtful | _may_be_untidy(text, "form") | _may_be_untidy(text, "lemma"))
    if not len(tokens):
        return text
    uses = np.bincount(text.codes("lemma"), minlength=len(text.vocabulary("lemma")))
    frequencies = Counter(dict(zip(text.vocabulary("lemma"), uses.tolist(), strict=True)))
    words = list(zip(*(text.values(field, tokens) for field in ("form", "lemma", "pos")), strict=True))
    settled = {word: _settled(text.language, frequencies, *word) for word in set(words)}
    forms, lemmas = (list(column) for column in zip(*map(settled.__getitem__, words), strict=True))
    if any(word[:2] != result for word, result in settled.items()):
        text = text.revised(tokens, form=forms, lemma=lemmas)
    if text.language == "de" and doubtful.any():
        from lexapp.corpus.analysis.german import with_settled_participles  # Most files need no word list.

        return with_settled_participles(text, doubtful)
    return text


def _tidy(word: str) -> str:
    return plain_form(unescaped(word))


def _may_be_untidy(text: Text, field: Field) -> np.ndarray:
    found = pc.match_substring_regex(array(text.types, field).dictionary, f"[&{TYPOGRAPHY}]")
    return found.to_numpy(zero_copy_only=False)[text.type_codes(field)][text.token_types]


def _settled(language: str, frequencies: Counter[str], form: str, lemma: str, pos: str) -> tuple[str, str]:
    form, lemma = _tidy(form), _tidy(lemma)
    if lemma.lower() == form.lower() or (lemma == "unknown" and form.lower() == "unknowns"):
        return form, lemma
    if _PLACEHOLDER.fullmatch(lemma):
        return form, normal_lemma(language, form, _listed(language, form, pos), pos)
    options = list(filter(None, lemma.split("|")))
    if "|" in form or len(options) < 2:
        return form, lemma

    def likelihood(option: str) -> tuple[bool, bool, int, bool]:
        # *Hörte* cannot be *gehören*; and beside *être*, every other verb is rare.
        fits = language != "de" or form.lower().startswith("ge") or not option.startswith("ge")
        return fits, option == "être", frequencies[option], option == _listed(language, form, pos)

    return form, max(options, key=likelihood)


def _listed(language: str, form: str, pos: str) -> str:
    """What the word list has for a verb, noun or adjective, and else the form."""
    if pos not in ("VERB", "AUX", "NOUN", "ADJ"):
        return form
    from lexapp.corpus.analysis.lemma_repair import listed_lemma  # Most files need no word list.

    return listed_lemma(language, form, pos)
