import csv

import pytest

FRAMES = {"Commitment": ["promise.v"], "Omen": ["promise.v"], "Frequency": ["often.adv"]}


def conllu(*words):
    """Five sentences, which differ in a number at their end."""
    sentences = (enumerate([*words, (number, "NUM")], 1) for number in range(5))
    return "\n".join(
        "".join(f"{place}\t{form}\t{form}\t{pos}\t_\t_\t_\t_\t_\t_\n" for place, (form, pos) in sentence)
        for sentence in sentences
    )


@pytest.fixture
def induce(command, release, write, tmp_path):
    def run(*options, links="0-0 1-1\n" * 5):
        return command(
            *("induce", "frames", "--framenet", release(FRAMES), "--lang", "de", "-o", "out.tsv"),
            *("--source", write("en.conllu", conllu(("often", "ADV"), ("promise", "VERB")))),
            *("--target", write("de.conllu", conllu(("oft", "ADV"), ("versprechen", "VERB")))),
            *("--links", write("links.txt", links), *options),
        )

    return run


def written(tmp_path):
    rows = csv.DictReader((tmp_path / "out.tsv").read_text().splitlines(), delimiter="\t")
    return [(row["frame"], row["lemma"], row["pos"], row["pairs"], row["filter_pos"]) for row in rows]


def test_every_candidate_is_written_unless_filters_are_chosen(induce, tmp_path):
    verbs = [("Commitment", "versprechen", "v", "5", "1"), ("Omen", "versprechen", "v", "5", "1")]
    assert "BD is unavailable" in induce().stderr
    assert written(tmp_path) == [verbs[0], ("Frequency", "oft", "adv", "5", "0"), verbs[1]]
    induce("--filters", "POS", "--entropy-below", "1")
    assert written(tmp_path) == verbs


def test_a_mistake_gets_one_line_and_no_output(induce, tmp_path):
    result = induce(links="0-0\n0-0\n7-9\n0-0\n0-0\n")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "links.txt, line 3" in result.stderr
    assert not (tmp_path / "out.tsv").exists()
