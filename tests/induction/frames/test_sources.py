"""One ranking from links, a dictionary and the encoder."""

from dataclasses import replace

import pytest

from lexapp.corpus.corpus import Corpus
from lexapp.corpus.hits import USES
from lexapp.errors import InputError
from lexapp.induction.frames.export import export_table
from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import FrameSettings
from lexapp.lexicons.dictionaries import read_dictionary
from tests.frames import toy_space

FRAMES = {
    "Request": ["order.n", "command.n"],
    "Sequence": ["order.n", "sequence.n"],
    "Killing": ["kill.v"],
    "Sleep": ["sleep.v"],
}
EXAMPLES = {
    ("Request", "order.n"): ["The general gave an [order] ."],
    ("Sequence", "order.n"): ["In alphabetical [order] ."],
}
TOPICS = {
    "request": "general command général",
    "sequence": "alphabetical sequence alphabétique",
    "killing": "kill tuer assassiner trucider",
    "sleep": "sleep dormir",
}
MEANINGS = {word: topic for topic, words in TOPICS.items() for word in words.split()}
PAIRS = [
    *[("the order/NOUN", "un ordre/NOUN alphabétique/ADJ", "1-1")] * 5,
    ("the order/NOUN", "un ordre/NOUN du général/NOUN", "1-1"),
    *[("they kill/VERB", "ils tuer/VERB", "1-1")] * 5,
    *[("they kill/VERB", "ils assassiner/VERB", "1-1")] * 2,
    *[("they kill/VERB", "ils assassinerr/VERB", "1-1")] * 2,
    *[("they doze/VERB", "ils dormir/VERB", "1-1")] * 3,
]


@pytest.fixture
def framenet(make_framenet):
    return make_framenet(FRAMES, EXAMPLES)


@pytest.fixture
def space(framenet, tmp_path):
    return toy_space(framenet, tmp_path / "fndata-1.7", MEANINGS)


@pytest.fixture
def corpus(make_corpus):
    return make_corpus(PAIRS, "fr")


@pytest.fixture
def dictionary(write):
    return read_dictionary(
        [write("en-fr.tsv", "english\tfrench\nkill\ttrucider\nkill\ttuer\nsleep\tdormir\n")]
    )


def rows(run):
    return {(row["frame"], row["lemma"]): row for row in export_table(run).to_pylist()}


def test_the_papers_list_is_the_same_whatever_else_is_used(framenet, corpus, dictionary, space):
    def of_paper(*sources):
        run = induce_frames(framenet, corpus, FrameSettings(), lambda *_: None, *sources)
        return {
            key: [
                value
                for name, value in row.items()
                if name.startswith(("filter", "entropy", "pairs", "supp"))
            ]
            for key, row in rows(run).items()
            if row["filter_nof"]
        }

    assert of_paper().keys() == {("Request", "ordre"), ("Sequence", "ordre"), ("Killing", "tuer")}
    assert of_paper() == of_paper(dictionary, space)


def test_a_rare_word_is_a_candidate_and_a_misspelt_one_is_trusted_less(framenet, corpus):
    found = rows(induce_frames(framenet, corpus, FrameSettings()))
    rare, misspelt = found["Killing", "assassiner"], found["Killing", "assassinerr"]
    assert (rare["pairs"], rare["filter_nof"], rare["filter_pos"], rare["encoder"]) == (2, 0, 0, None)
    assert rare["link_score"] == misspelt["link_score"]
    assert rare["score"] > 10 * misspelt["score"]


def test_a_lemma_under_a_stray_tag_is_trusted_less(framenet, make_corpus):
    pairs = [*PAIRS[6:7] * 20, *[("they kill/VERB", "le tuer/NOUN", "1-1")] * 3]
    run = induce_frames(framenet, make_corpus(pairs, "fr"), FrameSettings())
    assert run.candidates["trust"].to_pylist() == pytest.approx([20 / 21, 3 / 103])


def test_a_dictionary_adds_candidates_and_confirms_others(framenet, corpus, dictionary):
    alone = rows(induce_frames(framenet, corpus, FrameSettings()))
    found = rows(induce_frames(framenet, corpus, FrameSettings(), dictionary=dictionary))
    assert found.keys() - alone.keys() == {("Killing", "trucider"), ("Sleep", "dormir")}
    assert (found["Sleep", "dormir"]["kept"], found["Killing", "trucider"]["pos"]) == (1, "v")
    assert found["Killing", "tuer"]["score"] > alone["Killing", "tuer"]["score"]


def test_the_encoder_adds_a_frame_that_no_link_supports_with_the_words_own_uses(framenet, corpus, space):
    run = induce_frames(framenet, corpus, FrameSettings(), space=space)
    [support] = run.supports(run.entries().index(("Sleep", "dormir", "v")))
    keywords = run.hits["keyword"].to_numpy()[support.start :][: support.size]
    assert (support.name, corpus.text.values("form", keywords)) == (USES, ["dormir"] * 3)
    assert run.summary["encoder"] == "toy"


def test_without_translations_the_encoder_alone_gives_the_lexicon(framenet, corpus, space):
    kept = rows(induce_frames(framenet, Corpus(corpus.text), FrameSettings(), space=space))
    assert {key for key, row in kept.items() if row["kept"] and row["pos"] == "v"} == {
        ("Killing", "tuer"),
        ("Killing", "assassiner"),
        ("Sleep", "dormir"),
    }
    with pytest.raises(InputError, match="lexapp fetch encoder"):
        induce_frames(framenet, Corpus(corpus.text), FrameSettings())


@pytest.mark.parametrize("linked", [True, False])
@pytest.mark.parametrize(("frame", "cue"), [("Request", "général"), ("Sequence", "alphabétique")])
def test_the_closest_line_shows_the_sense(framenet, make_corpus, space, linked, frame, cue):
    corpus = make_corpus([*PAIRS[:3], *[PAIRS[5]] * 3, *PAIRS[6:]], "fr")
    run = induce_frames(framenet, corpus if linked else Corpus(corpus.text), FrameSettings(), space=space)
    closest = run.closest(run.entries().index((frame, "ordre", "n")))[0]
    keyword = run.hits["keyword"][closest].as_py()
    assert cue in corpus.text.values("form", slice(keyword, keyword + 3))


def test_the_encoders_work_grows_with_the_vocabulary_and_not_with_the_corpus(framenet, make_corpus, space):
    def windows_read(copies):
        read = []

        def encode(windows, report):
            read.extend(windows)
            return space.encode(windows, report)

        text = make_corpus(PAIRS[6:7] * copies, "fr").text
        induce_frames(framenet, Corpus(text), FrameSettings(), space=replace(space, encode=encode))
        return len(read)

    assert windows_read(1100) == windows_read(11_000) == 20


def test_pooled_corpora_count_as_one_and_plain_text_adds_its_words(framenet, make_corpus, corpus, space):
    halves = [make_corpus(PAIRS[:8], "fr"), make_corpus(PAIRS[8:], "fr")]
    plain = Corpus(make_corpus([("", "ils trucider/VERB", "")] * 40, "fr").text)
    whole, pooled, mixed = (
        rows(induce_frames(framenet, each, FrameSettings(), space=space))
        for each in (corpus, Corpus.pooled(halves), Corpus.pooled([plain, corpus]))
    )
    assert pooled == whole
    assert mixed["Killing", "trucider"]["kept"] == 1
    assert mixed["Killing", "tuer"]["supports"] == whole["Killing", "tuer"]["supports"]
