"""Whatever a file holds, a reader ends in a result or in a message."""

from contextlib import suppress
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.formats.link_files import read_links
from lexapp.corpus.formats.running_text import read_passages
from lexapp.corpus.formats.side import Side
from lexapp.corpus.formats.sides import read_sides
from lexapp.errors import InputError
from tests.corpus.formats.test_conllu import SAMPLE
from tests.corpus.test_parallel import ENGLISH, GERMAN, GIZA, TABS, TAGGED, TMX

PIECES = [
    "",
    "\t",
    "\n",
    "\n\n",
    " ",
    "0",
    "1",
    "9" * 12,
    "-",
    "_",
    "²",
    "<s>",
    "</s>",
    "({",
    "|||",
    "|",
    '"',
    "\xa0",
    "#",
]
EDITS = st.lists(
    st.tuples(st.integers(0, 600), st.sampled_from([0, 1, 2, 9, 600]), st.sampled_from(PIECES)),
    min_size=1,
    max_size=4,
)


def as_links(path):
    source, target = (Side.from_lines(path, "", lines, True) for lines in (ENGLISH, GERMAN))
    links, _ = read_links(path, None, "auto", source, target)
    assert all(0 <= token < source.lengths.sum() for token in links.source)
    assert all(0 <= token < target.lengths.sum() for token in links.target)


def as_conllu(path):
    text = read_conllu(path, "fr")
    assert all(
        -1 <= token.head < text.lengths[index] for index in range(len(text)) for token in text.sentence(index)
    )


def as_pairs(path):
    source, target = read_sides(path, None, "de", True)
    assert len(source) == len(target) == len(source.sentences)


def as_side(path):
    assert len(read_sides(path, path, "de", False)[0])


@pytest.mark.parametrize(
    ("content", "read"),
    [
        (SAMPLE, as_conllu),
        (SAMPLE, as_side),
        ("<s>\n{}</s>\n<s>\n{}</s>".format(*TAGGED), as_side),
        (TMX, as_pairs),
        (TABS, as_pairs),
        (GIZA, as_pairs),
        (GIZA, as_links),
        ("0-0 1-1 2-2\n\n1-1 3-1\n", as_links),
        (TABS, partial(read_passages, language="de")),
    ],
    ids=range(9),
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(edits=EDITS)
def test_mangled_input_gives_a_result_or_a_message(write, content, read, edits):
    for place, length, piece in edits:
        place %= len(content) + 1
        content = content[:place] + piece + content[place + length :]
    with suppress(InputError):
        read(write("mangled", content))
