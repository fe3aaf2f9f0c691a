import csv
import json
import re
import zipfile
from contextlib import suppress
from functools import partial

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexapp.errors import InputError
from lexapp.files.export import TABLE_FORMATS, rows_of, write_table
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


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        ('de,en\ngeben,"give; hand"\nSee,"lake; sea"\n', [["geben", "give; hand"], ["See", "lake; sea"]]),
        ('de, en\ngeben, "give, hand"\n', [["geben", "give, hand"]]),
        (
            'id\ttext\n1\t"Go\n2\thome"\n3\t"No," I said\n',
            [["1", '"Go'], ["2", 'home"'], ["3", '"No," I said']],
        ),
        ('id\ttext\n1\t"two\nlines"\n', [["1", "two\nlines"]]),
        ("de,en\n\u200bge\u00adben\u00a0,give\n", [["geben", "give"]]),
    ],
)
def test_cells_are_split_as_they_were_meant(write, content, cells):
    assert [row.cells for row in read_rows(write("a.txt", content))[1:]] == cells


def test_table_is_found_behind_a_cover_sheet(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Cover=[["Read"], ["me"], ["first"]], Data=[["a", "b"], [], [1, "x"]])
    assert read_rows(path) == [(1, ["a", "b"]), (3, ["1", "x"])]


def test_table_spread_over_sheets_is_refused(tmp_path):
    path = workbook(tmp_path / "a.xlsx", May=[["a", "b"]] + [[1, 2]] * 9, June=[["a", "b"], [3, 4]])
    with pytest.raises(InputError, match="“May” and “June”"):
        read_rows(path)


def test_workbook_that_understates_its_size_is_read_whole(tmp_path):
    source = zipfile.ZipFile(workbook(tmp_path / "a.xlsx", Data=[["a", "b"], [1, 2]]))
    with source, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b'ref="A1:B2"', b'ref="A1:A1"'))
    assert [row.cells for row in read_rows(tmp_path / "b.xlsx")] == [["a", "b"], ["1", "2"]]


def test_old_spreadsheet_formats_say_what_to_do(write):
    with pytest.raises(InputError, match="save it as XLSX or CSV"):
        read_rows(write("a.xls", b"\xd0\xcf\x11\xe0"))


def test_damaged_workbook_gives_rows_or_an_input_error(tmp_path):
    with zipfile.ZipFile(workbook(tmp_path / "a.xlsx", Data=[["a", "b"], [1, 2]])) as source:
        members = {name: source.read(name) for name in source.namelist()}

    @given(st.sampled_from(sorted(members)), st.integers(0, 600), st.binary(max_size=3))
    def check(damaged, place, noise):
        with zipfile.ZipFile(tmp_path / "b.xlsx", "w") as copy:
            for name, content in members.items():
                copy.writestr(
                    name, content[:place] + noise + content[place + 1 :] if name == damaged else content
                )
        with suppress(InputError):
            assert all(any(row.cells) for row in read_rows(tmp_path / "b.xlsx"))

    check()


def test_a_failed_export_spares_the_earlier_file(write):
    path = write("out.tsv", "earlier")
    with pytest.raises(ZeroDivisionError):
        write_table(path, ["n"], ([1 / n] for n in (1, 0)))
    assert path.read_text() == "earlier"


@pytest.mark.parametrize(("ending", "delimiter"), [("csv", ","), ("tsv", "\t")])
@pytest.mark.parametrize("comment", ["a\r=1+1", "a\r\n=1+1", "a\n=1+1", "\n=1+1", "a\t=1+1", "a,=1+1"])
def test_no_comment_splits_its_row(tmp_path, ending, delimiter, comment):
    write_table(path := tmp_path / f"a.{ending}", ["comment", "n"], [[comment, 1]])
    with path.open(encoding="utf-8-sig", newline="") as stream:
        _, (cell, number) = csv.reader(stream, delimiter=delimiter)
    assert (cell.removeprefix("'"), number) == (comment, "1")
    assert not cell.lstrip().startswith("=")


@pytest.mark.parametrize("comment", ["a;=1+1", "a;'=1+1", "=1;+1", "l'un;'autre'"])
def test_a_spreadsheet_that_splits_at_semicolons_finds_no_formula(tmp_path, comment):
    write_table(path := tmp_path / "a.csv", ["n", "comment"], [[1, comment]])
    assert not any(piece.startswith(("=", "+")) for piece in re.split("[;,]", path.read_text()))
    assert read_rows(path)[1].cells == ["1", comment]


def test_ligatures_in_a_cell_are_letters(write):
    assert read_rows(write("a.csv", "conﬁr\u00admer,oﬀrir\n"))[0].cells == ["confirmer", "offrir"]


@pytest.mark.parametrize("ending", ["csv", "tsv"])
@given(
    st.lists(
        st.tuples(
            st.none() | st.sampled_from([*AWKWARD, "", "a\r\nb"]),
            st.none() | st.integers(-3, 3),
            st.none() | st.sampled_from([0.0, 1.0, -0.25, 1e-07, 1 / 3]),
            st.booleans(),
        )
    )
)
def test_an_arrow_table_is_written_as_its_rows_are(ending, rows):
    schema = pa.schema({"lemma": pa.string(), "count": pa.int8(), "score": pa.float64(), "kept": pa.bool_()})
    table = pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in rows], schema)
    written = partial(TABLE_FORMATS[ending].chunks, schema.names)
    assert b"".join(written(rows_of(table))) == b"".join(written(rows))
