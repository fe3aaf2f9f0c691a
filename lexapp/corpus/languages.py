"""Which spaCy model serves a language. Nothing here imports spaCy, so the web process may ask."""

from importlib.util import find_spec

from lexapp.errors import InputError

# The languages that spaCy 3.8 has a trained pipeline for.
_WITH_MODEL = "ca da de el en es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk zh".split()  # noqa: SIM905
_MEASURED = {"en": "en_core_web_sm", "de": "de_core_news_sm", "fr": "fr_core_news_md"}


def model_names(language: str) -> list[str]:
    """The models that would do, with the one to install first."""
    if language not in _WITH_MODEL:
        return []
    genre = "web" if language in {"en", "zh"} else "news"
    names = [f"{language}_core_{genre}_{size}" for size in ("md", "lg", "sm")]
    return sorted(names, key=lambda name: name != _MEASURED.get(language))


def installed_model(language: str, otherwise: str = "give the text as CoNLL-U") -> str:
    names = model_names(language)
    if not names:
        raise InputError(f"spaCy has no model for the language code {language!r}; {otherwise}")
    for name in names:
        if find_spec(name):
            return name
    raise InputError(
        f"the language model {names[0]} is not installed; run `lexapp fetch {language}`, or {otherwise}"
    )


def check_lemma_list(language: str) -> None:
    # Only corpora without a model need simplemma.
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        raise InputError(
            f"simplemma has no lemmas for the language code {language!r}; give the text as CoNLL-U"
        )
