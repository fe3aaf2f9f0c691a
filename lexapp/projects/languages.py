from typing import Any

from django.conf.locale import LANG_INFO

from lexapp import languages
from lexapp.corpus.analysis.languages import has_lemma_list, model_names

_KNOWN: dict[str, Any] = LANG_INFO


def language_name(code: str) -> str:
    return _KNOWN.get(code, {}).get("name") or languages.language_name(code)


def direction(code: str) -> str:
    if "bidi" not in _KNOWN.get(code, {}):
        return "auto"
    return "rtl" if _KNOWN[code]["bidi"] else "ltr"


def language_choices() -> list[tuple[str, str]]:
    """Those whose raw text lexapp can analyse."""
    codes = {code.partition("-")[0] for code in _KNOWN}
    offered = (code for code in codes if model_names(code) or has_lemma_list(code))
    return sorted(((code, language_name(code)) for code in offered), key=lambda pair: pair[1])
