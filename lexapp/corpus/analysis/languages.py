"""Which spaCy model serves a language. Nothing here imports spaCy, so the web process may ask."""

import json
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from lexapp.errors import InputError
from lexapp.paths import data_folder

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


def model_folder(name: str) -> Path:
    return data_folder() / "models" / name


def is_present(name: str) -> bool:
    """Fetched into the data folder, or installed as a package."""
    return model_folder(name).is_dir() or bool(find_spec(name))


def model_source(name: str) -> Path | str:
    """What spaCy loads it by."""
    return model_folder(name) if model_folder(name).is_dir() else name


def version_of(package: str) -> str:
    about = model_folder(package) / "meta.json"
    return json.loads(about.read_bytes())["version"] if about.exists() else version(package)


def installed_model(language: str, or_lemmas_only: bool = False) -> str:
    names = model_names(language)
    if installed := next(filter(is_present, names), None):
        return installed
    cause = (
        f"the language model {names[0]} is not installed; run `lexapp fetch {language}`, or"
        if names
        else f"spaCy has no model for the language code {language!r};"
    )
    if or_lemmas_only:
        raise InputError(f"{cause} give the text as CoNLL-U, or choose lemmas only", option="--lemmas-only")
    raise InputError(f"{cause} give the text as CoNLL-U")


def parsing_obstacle(language: str) -> str:
    """Why its sentences cannot be parsed here; empty if they can."""
    names = model_names(language)
    if not names:
        return f"Roles need a parser, and spaCy has none for the language code {language!r}."
    if not any(map(is_present, names)):
        return f"Roles need a parser, and {names[0]} is not installed. Run `lexapp fetch {language}`."
    return ""


def lemma_list(language: str) -> str:
    """simplemma's code for the language."""
    return "hbs" if language in ("bs", "hr", "sr") else language


def has_lemma_list(language: str) -> bool:
    # Only corpora without a model need simplemma.
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return lemma_list(language) in SUPPORTED_LANGUAGES


def is_cited(lemma: str, language: str) -> bool:
    """False for a single word that the language's word list lacks, or knows as a form of another."""
    from lexapp.corpus.analysis.word_lists import is_known, lemmatize

    if " " in lemma or "'" in lemma or not has_lemma_list(language):
        return True
    code = lemma_list(language)
    return is_known(lemma, code) and lemmatize(lemma, code).lower() == lemma.lower()


def check_lemma_list(language: str) -> None:
    if not has_lemma_list(language):
        raise InputError(
            f"simplemma has no lemmas for the language code {language!r}; give the text as CoNLL-U"
        )
