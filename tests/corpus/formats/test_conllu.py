import pytest

from lexapp.corpus.formats import conllu
from lexapp.corpus.formats.conllu import read_conllu
from lexapp.corpus.text import NO_HEAD, Token
from lexapp.errors import InputError

SAMPLE = """\
# sent_id = 1
1	Il	il	PRON	_	Person=3	2	nsubj	_	_
2	rêve	rêver	VERB	_	_	0	root	_	_
3-4	du	_	_	_	_	_	_	_	_
3	de	de	ADP	_	_	5	case	_	_
4	le	le	DET	_	_	5	det	_	_
4.1	va	aller	VERB	_	_	_	_	_	_
5	nan	nan	NOUN	_	_	2	obl:arg	_	SpaceAfter=No
6	.	.	PUNCT	_	_	2	punct	_	_

# sent_id = 2

# sent_id = 3
1	#	#	SYM	_	_	0	root	_	_
"""


def sentences(path):
    text = read_conllu(path, "fr")
    return [text.sentence(index) for index in range(len(text))]


def test_multiword_tokens_and_empty_nodes_shift_no_head(write):
    text = read_conllu(write("a.conllu", SAMPLE), "fr")
    assert text.printed(0) == "Il rêve du nan."
    assert text.sentence(0)[2:5] == [
        Token("de", "de", "ADP", "", "case", "du ", 4),
        Token("le", "le", "DET", "", "det", "", 4),
        Token("nan", "nan", "NOUN", "", "obl:arg", "nan", 1),
    ]
    assert text.sentence(0)[1].head == NO_HEAD


def test_a_sentence_without_words_keeps_its_place(write):
    assert read_conllu(write("a.conllu", SAMPLE), "fr").lengths.tolist() == [6, 0, 1]


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("latin-1"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("ê", "e\u0302").rstrip(),
        SAMPLE.replace("\t_\n", "\t_\t*\n").replace("\n\n", "\n\t\t\n\n"),
        SAMPLE.replace("\n\n", "\n"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(write, saved):
    assert sentences(write("saved.conllu", saved)) == sentences(write("a.conllu", SAMPLE))


def test_blocks_change_neither_sentences_nor_line_numbers(write, monkeypatch):
    path = write("a.conllu", f"{SAMPLE}\n" * 3)
    whole = sentences(path)
    monkeypatch.setattr(conllu, "_BLOCK_CHARACTERS", 5)
    assert sentences(path) == whole
    with pytest.raises(InputError, match="line 31"):
        sentences(write("b.conllu", f"{SAMPLE}\n" * 2 + "1\tbroken\n"))


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("2\tnsubj", "9\tnsubj", "line 2: the head lies outside"),
        ("2\tnsubj", "x\tnsubj", "line 2: the head, in column 7"),
        ("_\t0\troot\t_\t_\n3", "_\t1\troot\t_\t_\n3", "line 2: the heads of this sentence run in a circle"),
        ("6\t.", "7\t.", "line 9: the words of a sentence must be numbered"),
        ("3-4", "3-9", "line 4: a multiword token"),
        ("1\tIl\til", "1 Il il", "line 2: a CoNLL-U line needs ten columns"),
        ("# sent_id = 1", "# global.columns = ID FORM UPOS", "line 1: must start with the ten"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, right, wrong, message):
    with pytest.raises(InputError, match=message):
        sentences(write("a.conllu", SAMPLE.replace(right, wrong)))


def test_a_treebank_prints_as_its_text_comments(real_data):
    path = real_data / "treebanks/UD_French-Sequoia/fr_sequoia-ud-dev.conllu"
    text = read_conllu(path, "fr")
    comments = [line[9:] for line in path.read_text().splitlines() if line.startswith("# text = ")]
    assert [text.printed(index) for index in range(len(text))] == comments
