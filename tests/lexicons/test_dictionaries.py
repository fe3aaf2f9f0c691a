import gzip

import pytest

from lexapp.errors import InputError
from lexapp.lexicons.dictionaries import Dictionary, read_dictionary
from lexapp.paths import ASSETS


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("# a :: b\nWort {n} [ling.] | Wörter {pl} :: word (a; b | c) | words", [("word", "Wort", "n")]),
        (
            "jdm. etw. zusagen; geloben {vt} | zugesagt :: to promise sb. sth. | promised",
            [("promise", "zusagen", "v"), ("promise", "geloben", "v")],
        ),
        ("sich auf jdn./etw. stützen {vr} :: to lean on sb./sth.", [("lean on", "sich stützen", "v")]),
        (
            "Eid {m} | Meineid {m} :: oath | perjury <purjury>",
            [("oath", "Eid", "n"), ("perjury", "Meineid", "n")],
        ),
        (
            "VAL$\tse fier: P0\nVTYPE$\tpredicator pseudo_se\nVERB$\tFIER/fier\nTR_EN$\trely (on), trust\n",
            [("rely", "se fier", "v"), ("trust", "se fier", "v")],
        ),
        ("Deutsch;English;POS\ngeloben;to vow;verb", [("vow", "geloben", "v")]),
        ("null\tnul\nin\ten\n", [("null", "nul", ""), ("in", "en", "")]),
        ("source\tQuelle\nvow\tEid\n", [("source", "Quelle", ""), ("vow", "Eid", "")]),
    ],
)
def test_each_format_gives_bare_translations(write, content, expected):
    assert read_dictionary([write("dictionary.txt", content)]).translations() == expected


def test_freedict_is_read_through_its_index(write, tmp_path):
    body = write("eng-fra.dict.dz", gzip.compress("vow /v/\n1. vœu, serment\n2. jurer\n".encode()))
    index = write("eng-fra.index", "vow\tA\ti\n")
    read_dictionary([body, index]).save(tmp_path / "stored")
    assert [row.target for row in Dictionary.open(tmp_path / "stored").translations()] == [
        "vœu",
        "serment",
        "jurer",
    ]
    with pytest.raises(InputError, match=r"give its \.index and"):
        read_dictionary([body])
    with pytest.raises(InputError, match="line 1: does not fit"):
        read_dictionary([body, write("other.index", "vow\tZZ\ti\n")])


def test_a_dictionary_must_be_for_the_language_whichever_side_comes_first(write):
    path = ASSETS / "fixtures/references/dictionary-de.tsv"
    swapped = "".join("\t".join(line.split("\t")[1::-1]) + "\n" for line in path.read_text().splitlines()[1:])
    for dictionary in (read_dictionary([path]), read_dictionary([write("a.tsv", swapped)])):
        dictionary.check_languages("de", path)
        with pytest.raises(InputError, match="its other side looks like German, not French"):
            dictionary.check_languages("fr", path)
