"""simplemma's `lemmatize` and `is_known`, on lists that open at once and stay packed in memory."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial

from simplemma import Lemmatizer
from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy
from simplemma.strategies.dictionaries import DictionaryFactory, StreamDictionaryFactory
from simplemma.utils import normalize_token

from lexapp.files.unpacked import unpacked


class _Lists(DictionaryFactory):
    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        return _list_of(lang)


@cache
def _list_of(language: str) -> Mapping[str, str]:
    return unpacked("simplemma", language, partial(StreamDictionaryFactory().get_dictionary, language))


lemmatize = Lemmatizer(lemmatization_strategy=DefaultStrategy(dictionary_factory=_Lists())).lemmatize
_listed = DictionaryLookupStrategy(_Lists()).get_lemma


@lru_cache(1 << 16)
def is_known(word: str, language: str) -> bool:
    return _listed(normalize_token(word), language) is not None
