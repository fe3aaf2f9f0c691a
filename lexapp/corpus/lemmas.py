"""One spelling for a lemma, whichever tagger gave it."""


def normal_lemma(language: str, form: str, lemma: str, pos: str) -> str:
    if not lemma or lemma == "--" or not any(map(str.isalpha, form)):
        lemma = form
    if pos == "PROPN":
        return lemma
    if pos == "NOUN" and language == "de":
        return lemma[0].upper() + lemma[1:]
    return lemma.lower()
