"""The two sides of a parallel corpus, from one file or two."""

from pathlib import Path

from lexapp.corpus.formats.detection import Format, detect_format
from lexapp.corpus.formats.giza import read_giza
from lexapp.corpus.formats.packed import one_text_in, sides_in
from lexapp.corpus.formats.pair_files import read_columns, read_tmx
from lexapp.corpus.formats.side import Side, read_side, same_length
from lexapp.errors import InputError
from lexapp.languages import check_language

# Common in English, and no word of German, French or their neighbours. They tell even a line or two apart.
_ENGLISH_WORDS = set("the and that with this which have you they from it she not".split())  # noqa: SIM905
_SAMPLED_SENTENCES = 500


def read_sides(source: Path, target: Path | None, language: str, tokenized: bool) -> tuple[Side, Side]:
    """In the order of the files or columns, of equal length, and not yet cleaned."""
    if target is None:
        source, target = sides_in(source, language)
    if target is not None:
        sides = [
            read_side(one_text_in(path, code), code, tokenized)
            for path, code in ((source, "en"), (target, language))
        ]
        if len(sides[0]) != len(sides[1]) and sides[0].end != sides[1].end:
            # Markup may stand on one side only.
            sides = [side.without_markup_lines() for side in sides]
        return same_length(*sides)
    match format := detect_format(source):
        case Format.TMX:
            name, columns = format.value, read_tmx(source, language)
        case Format.GIZA:
            name, columns, tokenized = format.value, read_giza(source)[:2], True
        case Format.PLAIN | Format.WORKBOOK:
            name, columns = read_columns(source)
        case _:
            raise InputError(
                f"is {format}, which holds one language; give a second file with the other", source
            )
    return same_length(*(Side.from_lines(source, name, column, tokenized) for column in columns))


def check_different(source: Side, target: Side) -> None:
    pairs = [
        (source.words(index), target.words(index)) for index in _sampled(source) if source.lengths[index]
    ]
    if 10 * sum(words == translation for words, translation in pairs) > 9 * len(pairs):
        raise InputError(
            "has the same text on both sides; one must be the translation of the other", target.path
        )


def english_is_second(source: Side, target: Side, margin: int) -> bool:
    return _english_words(target) > 3 * _english_words(source) + margin


def check_languages(source: Side, target: Side, language: str) -> None:
    one_file = source.path == target.path
    check_language(source.samples(), "en", source.path, "its English side" * one_file)
    check_language(target.samples(), language, target.path, "its translation" * one_file)


def _sampled(side: Side) -> range:
    return range(0, len(side), len(side) // _SAMPLED_SENTENCES + 1)


def _english_words(side: Side) -> int:
    return sum(word.lower() in _ENGLISH_WORDS for index in _sampled(side) for word in side.words(index))
