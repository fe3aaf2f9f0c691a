from typing import Any

from django.conf.locale import LANG_INFO

_KNOWN: dict[str, Any] = LANG_INFO


def language_name(code: str) -> str:
    return _KNOWN.get(code, {}).get("name", code)


def direction(code: str) -> str:
    if "bidi" not in _KNOWN.get(code, {}):
        return "auto"
    return "rtl" if _KNOWN[code]["bidi"] else "ltr"


def language_choices() -> list[tuple[str, str]]:
    return sorted(
        ((code, language_name(code)) for code in _KNOWN if "-" not in code), key=lambda pair: pair[1]
    )
