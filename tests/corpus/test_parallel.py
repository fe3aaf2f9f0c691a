import bz2
import gzip
import lzma
import random
import shutil
import subprocess
import sys

import pytest

from lexapp.corpus.formats.sides import read_sides
from lexapp.corpus.formats.treetagger import read_treetagger
from lexapp.corpus.links import BACKWARD, FORWARD, SYMMETRIC
from lexapp.corpus.parallel import ParallelFiles, build_parallel, check_parallel
from lexapp.corpus.text import PARTICLE
from lexapp.errors import InputError
from lexapp.files.export import write_table
from lexapp.paths import ASSETS

SAMPLE = ASSETS / "fixtures/corpus"
ENGLISH = ["the baker gets up", "", 'she says " hello " to the cat']
GERMAN = ["der Bäcker erhebt sich nun schnell", "ja", "sie grüßt"]
PAIRS = list(zip(ENGLISH, GERMAN, strict=True))
LINKED = [("the", "der"), ("baker", "Bäcker"), ("gets", "erhebt"), ("says", "grüßt"), ("hello", "grüßt")]
GIZA = """\
# Sentence pair (3) source length 8 target length 2 alignment score : 0.1
she says " hello " to the cat
NULL ({ 1 }) sie ({ }) grüßt ({ 2 4 })
# Sentence pair (1) source length 6 target length 4 alignment score : 0.1
the baker gets up
NULL ({ 4 }) der ({ 1 }) bäcker ({ 2 }) erhebt ({ 3 }) sich ({ }) nun ({ }) schnell ({ })
# Sentence pair (2) source length 1 target length 0 alignment score : 0.1

NULL ({ }) ja ({ })
"""
TMX = """<?xml version="1.0"?><tmx version="1.4"><body>
<tu><tuv xml:lang="de-AT"><seg>der <bpt i="1">&lt;b></bpt>Bäcker<ept i="1">&lt;/b></ept> erhebt
  sich nun schnell</seg></tuv><tuv xml:lang="EN-GB"><seg>the <hi>baker</hi> gets up</seg></tuv></tu>
<tu><tuv lang="de"><seg>ja</seg></tuv><tuv lang="fr"><seg>oui</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>she says " hello " to the cat</seg></tuv><tuv xml:lang="de"><seg>sie grüßt</seg></tuv></tu>
</body></tmx>"""
TABS = "".join(f"{english}\t{german}\n" for english, german in PAIRS)
TAGGED = (
    "Sie\tPPER\tsie\nstellt\tVVFIN\tstellen\nsich\tPRF\ter|es|sie\nvor\tPTKVZ\tvor\n.\t$.\t.\n",
    "2\tCARD\t@card@\nGlurpse\tNN\t<unknown>\n!\t$.\t!\n",
)


@pytest.fixture
def analysed(write):
    """The sample as TreeTagger's output, which needs no model."""

    def tagged(name, lines):
        sentences = ("".join(f"{word}\tNN\t{word}\n" for word in line.split()) for line in lines)
        return write(name, "".join(f"<s>\n{sentence}</s>\n" for sentence in sentences))

    return tagged("en.txt", ENGLISH), tagged("de.txt", GERMAN)


def linked(corpus, flag=SYMMETRIC):
    chosen = corpus.links.flags & flag > 0
    sides = (corpus.source, corpus.links.source), (corpus.text, corpus.links.target)
    return list(zip(*(text.values("form", tokens[chosen]) for text, tokens in sides), strict=True))


def words(sides):
    return [tuple(" ".join(side.words(index)) for side in sides) for index in range(len(sides[0]))]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tmx", TMX),
        ("a.txt", TABS),
        ("a.txt", TABS.replace("\t", " ||| ")),
        ("a.txt.gz", gzip.compress(TABS.encode("latin-1"))),
        ("a.txt.xz", lzma.compress(TABS.replace("\n", "\r\n").encode("utf-8-sig"))),
        ("a.txt.bz2", bz2.compress(TABS.encode("utf-16"))),
        (
            "a.tsv",
            "My corpus\n\nEnglish\tGerman\n"
            + TABS.replace('"', '""').replace("she", '"she').replace("cat", 'cat"'),
        ),
        ("a.csv", "EN;DE\n" + TABS.replace("\t", ";")),
    ],
    ids=range(8),
)
def test_one_file_can_hold_both_languages(write, name, content):
    assert words(read_sides(write(name, content), None, "de", False)) == PAIRS


def test_a_workbook_can_hold_both_languages(tmp_path):
    pairs = [*PAIRS, ("untranslated", "")]
    write_table(tmp_path / "a.xlsx", ["English", "German"], pairs)
    assert words(read_sides(tmp_path / "a.xlsx", None, "de", False)) == pairs


def test_empty_lines_shift_nothing_and_may_trail(write):
    source, target = (
        write("en", "\n".join(ENGLISH) + "\n\n\n"),
        write("de", "\n".join(GERMAN).replace(" nun", "\u2028nun")),
    )
    assert words(read_sides(source, target, "de", False)) == PAIRS


def test_unequal_sides_are_refused(write):
    with pytest.raises(InputError, match="de: has 2 lines, but en has 3"):
        read_sides(write("en", "\n".join(ENGLISH)), write("de", "\n".join(GERMAN[:2])), "de", False)


def test_english_is_found_in_either_column_and_swapped_files_are_refused(write, language_models):
    swapped = write("a.txt", "".join(f"{german} ||| {english}\n" for english, german in PAIRS))
    assert check_parallel(ParallelFiles("de", swapped)).rows[0] == list(PAIRS[0])
    with pytest.raises(InputError, match=r"en\.conllu: is the English side"):
        check_parallel(ParallelFiles("de", SAMPLE / "de.conllu", SAMPLE / "en.conllu"))


@pytest.mark.parametrize(
    "links",
    [
        "0-0 1-1 2-2\n\n1-1 3-1\n",
        "2-2 0-0 1-1 1-1\n\n1-1\t1-3\n\n",
        "1-1 2-2 3-3\n\n2-2 4p2\n",
        "1-1 2-2 3-3\r\n\r\n2-2 2-4",
        GIZA,
    ],
    ids=["plain", "target first", "from 1", "target first from 1", "GIZA"],
)
def test_order_and_base_of_links_are_worked_out(write, analysed, tmp_path, links):
    files = ParallelFiles("de", *analysed, write("links", links))
    corpus = build_parallel(files, tmp_path / "corpus")
    assert linked(corpus) == linked(corpus, FORWARD) == LINKED
    assert not corpus.links.directional
    preview = check_parallel(files)
    assert (preview.counts["links"], preview.counts["empty pairs"]) == (5, 1)
    assert "hello – grüßt" in preview.rows[1][2]


def test_links_that_fit_either_way_need_the_option(write, analysed, tmp_path):
    links = write("links", "0-0 2-1\n\n\n")
    with pytest.raises(InputError, match="either language first; set the link order"):
        check_parallel(ParallelFiles("de", *analysed, links))
    corpus = build_parallel(ParallelFiles("de", *analysed, links, link_order="target-first"), tmp_path / "c")
    assert linked(corpus) == [("the", "der"), ("baker", "erhebt")]


def test_two_directions_merge_into_their_intersection(write, analysed, tmp_path):
    forward, reverse = write("f", "0-0 3-5 2-3\n\n3-1\n"), write("r", "0-0 3-2 1-1\n\n\n")
    corpus = build_parallel(ParallelFiles("de", *analysed, forward, reverse), tmp_path / "corpus")
    assert corpus.links.directional
    assert linked(corpus) == [("the", "der"), ("gets", "sich")]
    assert linked(corpus, BACKWARD) == [("the", "der"), ("baker", "Bäcker"), ("gets", "sich")]


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ("0-0 3-5\n\n7-1 9-0\n", "line 3: the link 9-0 .* 8 English and 2 target tokens"),
        ("0-0\n0-0\n\n", "line 2: the link 0-0"),
        ("0-0\n\n", "has 2 lines, but the text has 3"),
        ("0-0\n\n1:1\n", "line 3: expected links like"),
        (GIZA.replace("2 4", "2 9"), "line 3: position 9 lies outside"),
        (GIZA.replace("(3)", "(1)"), "line 4: a pair's number is repeated"),
    ],
    ids=range(6),
)
def test_bad_links_are_named_and_nothing_is_written(write, analysed, tmp_path, links, message):
    with pytest.raises(InputError, match=message):
        build_parallel(ParallelFiles("de", *analysed, write("links", links)), tmp_path / "corpus")
    assert not (tmp_path / "corpus").exists()


def test_a_giza_file_is_a_corpus_by_itself(write, tmp_path, language_models):
    corpus = build_parallel(ParallelFiles("de", write("A3.final", GIZA), lemmas_only=True), tmp_path / "c")
    assert linked(corpus) == [(english, german.lower()) for english, german in LINKED]
    assert (corpus.text.sentence(0)[2].lemma, corpus.text.has("pos")) == ("erheben", False)


@pytest.mark.parametrize(
    "layout",
    [
        "{}{}",
        "{}\n{}",
        "<text>\n<s id='1'>\n{}</s>\n<s>\n{}</s>\n</text>",
        "{}<eos/>\n{}<eos/>",
        "<seg>\n{}<seg>\n{}",
    ],
)
def test_treetagger_sentences_are_found_however_they_are_marked(write, layout):
    text = read_treetagger(write("a.tt", layout.format(*TAGGED)), "de")
    assert text.lengths.tolist() == [5, 3]
    _, verb, pronoun, particle, _ = text.sentence(0)
    assert (verb.lemma, verb.pos, pronoun.features, particle.relation) == (
        "stellen",
        "VERB",
        "Reflex=Yes",
        PARTICLE,
    )
    assert [token.lemma for token in text.sentence(1)] == ["2", "Glurpse", "!"]


def test_tags_of_another_language_are_refused(write):
    with pytest.raises(InputError, match="line 1: 'PPER' is not a TreeTagger tag"):
        read_treetagger(write("a.tt", TAGGED[0]), "fr")


def test_a_slipped_side_is_refused_and_a_bad_patch_pointed_out(write, language_models):
    lengths = random.Random(0).choices(range(1, 40), k=2400)
    source, german = write("en", "\n".join("word " * n for n in lengths)), ["Wort " * n for n in lengths]

    def notes(lines):
        return " ".join(check_parallel(ParallelFiles("de", source, write("de", "\n".join(lines)))).notes)

    with pytest.raises(InputError, match="before pair 400, the translations start to stand 1 too early"):
        notes([*german[:200], *german[201:], "x"])
    assert "Between pairs 201 and 400" in notes([*german[:200], *german[201:400], "x", *german[400:]])
    assert "slipped" not in notes(german)


def test_a_second_build_does_only_the_missing_stage(tmp_path):
    source, target = (shutil.copy(SAMPLE / name, tmp_path / name) for name in ("en.conllu", "de.conllu"))
    files, folder = ParallelFiles("de", source, target), tmp_path / "corpus"
    first = linked(build_parallel(files, folder))
    (folder / "links.arrow").unlink()
    stages = set()
    assert linked(build_parallel(files, folder, lambda stage, _: stages.add(stage))) == first
    assert stages == {"Aligning words"}


def test_checking_files_loads_neither_spacy_nor_numba(write, language_models):
    program = (
        "import sys, pathlib; from lexapp.corpus.parallel import *; from lexapp.corpus.monolingual import *;"
        "path = pathlib.Path(sys.argv[1]); check_parallel(ParallelFiles('de', path));"
        "check_text(TextFiles('de', [path])); sys.exit(bool({'spacy', 'numba'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", program, write("a.txt", TABS)], check=True, cwd=ASSETS)


def test_the_german_sample_needs_no_option(real_data, language_models):
    paths = (
        real_data / f"parallel/europarl-sample.en-de/comtrans.de-en.{name}" for name in ("en", "de", "align")
    )
    preview = check_parallel(ParallelFiles("de", *paths))
    assert preview.counts["links"] == 709_476
    assert "target position first, counted from 0" in preview.notes[-1]
