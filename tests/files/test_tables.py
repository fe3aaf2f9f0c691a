import json

import openpyxl
import pytest

from lexapp.errors import InputError
from lexapp.files.export import write_table
from lexapp.files.tables import find_header, read_rows

AWKWARD = ["=1+1", "'=1", "{=A1}", "-er", "@x", "null", "NA", 'a "b", c;\td', "l'œuvre"]


@pytest.mark.parametrize(
    "content",
    [
        "lemma\tframe\nnull\tSUJ:NP,OBJ:NP\n",
        "My lexicon\n\n Lemma ;FRAME\n;\nnull ; SUJ:NP,OBJ:NP\n",
        'frame,lemma\n"SUJ:NP,OBJ:NP",null\n',
    ],
)
def test_header_is_found_however_it_is_typed(write, content):
    table = find_header(
        read_rows(write("a.csv", content)), {"lemma": ["lemma"], "frame": ["frame"]}, ["lemma"]
    )
    assert [(table.cell(row, "lemma"), table.cell(row, "frame")) for row in table.rows] == [
        ("null", "SUJ:NP,OBJ:NP")
    ]


def test_open_quotation_mark_names_its_line(write):
    with pytest.raises(InputError, match="line 2"):
        read_rows(write("a.csv", 'a,b\n"c,d\ne,f\n'))


@pytest.mark.parametrize("ending", ["csv", "tsv"])
def test_exported_text_comes_back_unchanged(tmp_path, ending):
    path = tmp_path / f"a.{ending}"
    write_table(path, ["word", "count"], [[word, 1] for word in AWKWARD])
    assert [row.cells[0] for row in read_rows(path)[1:]] == AWKWARD
    assert not any(line.startswith(tuple("=+-@")) for line in path.read_text().splitlines())


def test_workbook_holds_no_formula(tmp_path):
    write_table(tmp_path / "a.xlsx", ["word"], [[word] for word in AWKWARD])
    cells = [row[0] for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active.iter_rows(min_row=2)]
    assert [(cell.value, cell.data_type) for cell in cells] == [(word, "s") for word in AWKWARD]


def test_json_is_a_list_of_records(tmp_path):
    write_table(tmp_path / "a.json", ["n"], ([n] for n in range(2500)))
    assert json.loads((tmp_path / "a.json").read_text()) == [{"n": n} for n in range(2500)]
