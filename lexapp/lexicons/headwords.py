import re
import unicodedata

_WRITTEN_OUT = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "ς": "σ"})
_ACCENTS, _WORD = re.compile("[\u0300-\u036f]"), re.compile(r"[^\s'’_,-]+")


def search_key(text: str) -> str:
    """Without case and accents, and with a space before each word, so that a prefix of any can be found.

    site/site.js does the same to what is typed.
    """
    letters = text.lower()
    if not text.isascii():
        letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).lower()).translate(_WRITTEN_OUT)
    return "".join([f" {word}" for word in _WORD.findall(letters)])
