from argparse import ArgumentParser

import pytest

from lexapp.cli import add
from lexapp.overview.sample import SAMPLE


@pytest.fixture
def slipped(write):
    """English, German that has slipped for 200 sentences, and the options that give their links."""

    def side(name, verb, lengths):
        rows = [f"{place}\t{verb}\t{verb}\tVERB\t_\t_\t_\t_\t_\t_\n" for place in range(1, 42)]
        return write(name, "".join("".join(rows[:length]) + "\n" for length in lengths))

    lengths = [number * 7919 % 41 + 1 for number in range(2400)]
    return (
        side("en.conllu", "promise", lengths),
        side("de.conllu", "versprechen", [*lengths[:200], *lengths[201:400], 1, *lengths[400:]]),
        ["--links", write("links.txt", "0-0\n" * 2400), "--link-order", "source-first"],
    )


def test_add_makes_a_corpus_ready_and_warns_of_a_slipped_side(slipped, frame_project, capsys):
    source, target, links = slipped
    parser = ArgumentParser()
    add.add_arguments(parser)
    add.run(parser.parse_args(map(str, ["parallel", source, target, *links, "--project", frame_project.id])))
    assert frame_project.resources.usable().get().counts["sentence pairs"] == 2400
    assert "Has one side slipped?" in capsys.readouterr().err


def test_induce_warns_of_a_slipped_side(slipped, command):
    source, target, links = slipped
    result = command(
        *("induce", "frames", "--framenet", SAMPLE / "framenet", "--lang", "de", "-o", "out.tsv"),
        *("--source", source, "--target", target, *links),
    )
    assert result.returncode == 0, result.stderr
    assert "Has one side slipped?" in result.stderr
