from itertools import product

import numpy as np
import pytest

from lexapp.corpus.alignment import aligner
from lexapp.corpus.alignment.aligner import Tokens, align
from lexapp.corpus.alignment.posteriors import JUMPS, NO_JUMP, NULL_PROBABILITY, hmm
from lexapp.corpus.arrays import offsets
from lexapp.corpus.links import BACKWARD, FORWARD, LONGEST_ALIGNED, SYMMETRIC


def cipher(pairs=600, vocabulary=300):
    """A translation word for word, in which the first two words change places."""
    random = np.random.default_rng(0)
    sentences = [random.choice(vocabulary, random.integers(3, 9), replace=False) for _ in range(pairs)]
    orders = [[1, 0, *range(2, len(sentence))] for sentence in sentences]
    return sentences, [sentence[order] for sentence, order in zip(sentences, orders, strict=True)]


def tokens(sentences, letter):
    codes = np.concatenate(sentences)
    return Tokens(
        [f"{letter}{code}" for code in range(codes.max() + 1)], codes, offsets(list(map(len, sentences)))
    )


def test_forward_backward_equals_the_sum_over_every_alignment():
    random = np.random.default_rng(1)
    cells, nulls, jumps = (random.uniform(0.1, 1, size).astype(np.float32) for size in ((4, 3), 4, JUMPS))
    expected, total = np.zeros((4, 4)), 0
    for path in product(range(4), repeat=4):
        weight, state = 1.0, 0
        for word, position in enumerate(path):
            if position:
                steps = jumps[NO_JUMP + np.arange(1, 4) - state]
                weight *= (
                    (1 - NULL_PROBABILITY) * steps[position - 1] / steps.sum() * cells[word, position - 1]
                )
                state = position
            else:
                weight *= NULL_PROBABILITY * nulls[word]
        weight *= jumps[NO_JUMP + 4 - state]
        expected[range(4), path] += weight
        total += weight
    hmm(cells, nulls, jumps, np.zeros(JUMPS, np.float32))
    assert np.column_stack([nulls, cells]) == pytest.approx(expected / total, abs=2e-3)


def test_a_word_for_word_translation_is_recovered_in_both_directions():
    source, target = (tokens(side, letter) for side, letter in zip(cipher(), "st", strict=True))
    links = align(source, target)
    assert links.source.tolist() == list(range(len(source.codes)))
    assert (source.codes[links.source] == target.codes[links.target]).all()
    assert (links.flags == FORWARD | BACKWARD | SYMMETRIC).all()
    assert 0.9 < links.posterior.mean() <= 1


def test_links_are_the_same_on_any_number_of_threads(monkeypatch):
    source, target = (tokens(side, letter) for side, letter in zip(cipher(300, 2000), "st", strict=True))
    monkeypatch.setattr(aligner, "_BATCH_CELLS", 200)
    results = set()
    for threads in (1, 2, 7):
        monkeypatch.setattr(aligner, "cores", lambda threads=threads: threads)
        links = align(source, target)
        results.add(
            b"".join(
                column.tobytes() for column in (links.source, links.target, links.flags, links.posterior)
            )
        )
    assert len(results) == 1


def test_the_command_keeps_empty_and_overlong_pairs_in_place(command, write, tmp_path):
    source, target = (
        [" ".join(f"{letter}{word}" for word in words) for words in side]
        for side, letter in zip(cipher(), "st", strict=True)
    )
    source[1], source[2], source[-1], target[-1] = "", "s1 " * (LONGEST_ALIGNED + 1), "", ""
    paths = [write(name, "\n".join(lines) + "\n") for name, lines in (("s", source), ("t", target))]
    result = command("align", *paths, "--tokenized", "-o", "links", "--reverse", "reverse")
    lines = (tmp_path / "links").read_text().splitlines()
    assert len(lines) == len(source)
    assert lines[1] == lines[2] == lines[-1] == ""
    assert lines[3].split() == ["0-1", "1-0", *(f"{i}-{i}" for i in range(2, len(source[3].split())))]
    assert (tmp_path / "reverse").read_text().splitlines()[3] == lines[3]
    assert "2 empty pairs" in result.stderr
    assert "1 pairs too long" in result.stderr


def test_a_corpus_with_nothing_to_align_has_no_links():
    one_word = np.zeros(1, int)
    links = align(Tokens(["a"], one_word, np.array([0, 1, 1])), Tokens(["b"], one_word, np.array([0, 0, 1])))
    assert len(links.source) == 0
