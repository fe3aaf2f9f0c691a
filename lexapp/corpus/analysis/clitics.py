"""The pronouns that French joins to a verb by a hyphen. Universal Dependencies makes each a word: `-t-il`."""

import re

ENCLITIC = re.compile(
    r"-(?:(?:t-)?(?:ils?|elles?|on)|je|tu|ce|[nv]ous|[mt]oi|les?|la|lui|leur|y|en)\b|-[mtl]['’](?=en\b|y\b|$)",
    re.IGNORECASE,
)
_ENCLITICS = re.compile(
    rf"(?<=[^\W\d_])(?:{ENCLITIC.pattern})+(?![\w-])|(?<=\w)-[mtl]['’](?=(?:en|y)\b)", re.I
)
_NO_VERB = re.compile(r"(?i)\b(?:rendez-vous|chez-\w+|garde-à-vous|entre-nous|sur-moi|qu.en-dira-t-on)")


def split_enclitics(word: str) -> list[str]:
    """What stands before the pronouns, each of them, and what follows if anything does."""
    found = _ENCLITICS.search(word)
    if not found or _NO_VERB.search(word):
        return [word]
    pronouns = re.findall(r"-(?:[tT]-)?[^-]+", found[0])
    return [word[: found.start()], *pronouns, *filter(None, [word[found.end() :]])]


def bare_pronoun(enclitic: str) -> str:
    return enclitic.removeprefix("-t-").removeprefix("-")
