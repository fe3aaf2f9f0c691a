import zipfile

import pytest

from lexapp.corpus.monolingual import TextFiles, build_text, check_text
from lexapp.corpus.parallel import ParallelFiles, build_parallel, check_parallel
from lexapp.errors import InputError
from lexapp.languages import language_code
from lexapp.paths import ASSETS

ENGLISH, GERMAN, FRENCH = (ASSETS / f"fixtures/corpus/{code}.conllu" for code in ("en", "de", "fr"))


@pytest.fixture
def zipped(tmp_path):
    def pack(members):
        with zipfile.ZipFile(tmp_path / "de-en.txt.zip", "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content if isinstance(content, str) else content.read_bytes())
        return tmp_path / "de-en.txt.zip"

    return pack


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        (ENGLISH, FRENCH, "fr.conllu: looks like French, not German"),
        (FRENCH, GERMAN, "fr.conllu: looks like French, not English"),
        (GERMAN, GERMAN, "same text on both sides"),
        (ENGLISH, ENGLISH, "same text on both sides"),
    ],
)
def test_a_side_in_the_wrong_language_is_refused(tmp_path, source, target, message):
    with pytest.raises(InputError, match=message):
        build_parallel(ParallelFiles("de", source, target), tmp_path)


def test_each_file_of_a_text_must_be_in_its_language(tmp_path, write):
    with pytest.raises(InputError, match=r"en\.conllu: looks like English, not French"):
        build_text(TextFiles("fr", [FRENCH, ENGLISH]), tmp_path)
    raw = write("a.txt", "Der Bäcker verkauft seiner Nachbarin jeden Morgen zwei frische Brötchen.")
    with pytest.raises(InputError, match="looks like German, not French"):
        check_text(TextFiles("fr", [raw]))


def test_a_lead_can_insist_and_a_rare_language_need_not():
    assert check_text(TextFiles("fr", [ENGLISH], insist=True)).counts["sentences"] > 100
    assert check_parallel(ParallelFiles("de", ENGLISH, FRENCH, insist=True)).rows
    assert check_parallel(ParallelFiles("gsw", ENGLISH, GERMAN)).rows


def test_a_zip_from_opus_is_its_two_sides(zipped):
    others = {
        "README": "About",
        "LICENSE": "Free",
        "Tales.de-en.ids": "1\t1",
        "Tales.de-en.xml": "<cesAlign/>",
    }
    path = zipped({"Tales.de-en.de": GERMAN, "Tales.de-en.en": ENGLISH, "__MACOSX/._a.de": "", **others})
    assert check_parallel(ParallelFiles("de", path)) == check_parallel(ParallelFiles("de", ENGLISH, GERMAN))
    assert check_text(TextFiles("de", [path])).counts == check_text(TextFiles("de", [GERMAN])).counts
    with pytest.raises(InputError, match=r"Tales\.de-en\.de: looks like German, not French"):
        check_parallel(ParallelFiles("fr", path))


def test_a_zip_of_other_files_says_what_it_holds(zipped):
    with pytest.raises(InputError, match=r"ends in \.en and one that ends in \.de, but holds a\.txt, b\.txt"):
        check_parallel(ParallelFiles("de", zipped({"a.txt": "a", "b.txt": "b"})))


def test_a_members_name_leads_to_no_file_on_disk(zipped):
    path = zipped({str(FRENCH): GERMAN})
    assert check_text(TextFiles("de", [path])).counts == check_text(TextFiles("de", [GERMAN])).counts


def test_the_preview_counts_repeats(write):
    once = check_parallel(ParallelFiles("de", ENGLISH, GERMAN)).counts
    thrice = (write(path.name, path.read_bytes() * 3) for path in (ENGLISH, GERMAN))
    repeats = check_parallel(ParallelFiles("de", *thrice)).counts["repeated pairs"]
    assert repeats == 2 * once["sentence pairs"] + once["repeated pairs"]


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ("deu", "de"),
        ("GER", "de"),
        ("de_AT", "de"),
        ("French", "fr"),
        ("no", "nb"),
        ("gsw", "gsw"),
        ("qaa", "qaa"),
    ],
)
def test_a_language_goes_by_its_shortest_code(given, code):
    assert language_code(given) == code


@pytest.mark.parametrize("given", ["", "zz", "d3", "Germanish"])
def test_what_is_no_language_is_refused(given):
    with pytest.raises(InputError, match="is no ISO 639 code"):
        language_code(given)
