"""Parses written on one line: `form/lemma/TAG/head/relation[/features]`, with heads counted from 1."""

from lexapp.corpus.corpus import Corpus
from lexapp.corpus.text import Text, Token

FEATURES = {
    "fin": "Mood=Ind|VerbForm=Fin",
    "inf": "VerbForm=Inf",
    "part": "Tense=Past|VerbForm=Part",
    "": "",
}


def tokens(line, features=True):
    for word in line.split():
        form, lemma, tag, head, relation, kind = [*word.split("/"), ""][:6]
        shown = FEATURES.get(kind, kind) if features else ""
        yield Token(form, lemma or form.lower(), tag, shown, relation, f"{form} ", int(head) - 1)


def text(*lines, language="fr", features=True):
    return Text.from_sentences(language, [list(tokens(line, features)) for line in lines])


def clause(verb, *complements):
    """*Paul* and a finite verb, with `obj` or a preposition for each complement."""
    words = ["Paul//PROPN/2/nsubj", f"verbe/{verb}/VERB/0/root/fin"]
    for complement in complements:
        if complement == "obj":
            words.append("chose//NOUN/2/obj")
        else:
            words += [f"{complement}//ADP/{len(words) + 2}/case", "chose//NOUN/2/obl:arg"]
    return " ".join(words)


def corpus(*lines):
    return Corpus(text(*lines))
