import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from evaluation.reports import papers
from evaluation.reports.downloads import as_file, as_json
from evaluation.reports.drawing import draw
from evaluation.reports.exhibits import Absent, Column, Figure, Point, Row, Series, Table
from lexapp.errors import InputError
from lexapp.metrics.estimate import Estimate

TABLE = Table(
    "Scores",
    "Ten frames.",
    "List",
    [Column("n", "n"), Column("precision", "P"), Column("polysemy", "%P", decimals=1, percent=True)],
    [
        Row("a", "=SUM(A1)", {"n": 1200, "precision": Estimate(0.5, 0.25, 0.75, 1200), "polysemy": 0.125}),
        Row("b", r"[50%] \input{x}_$&#~^", {"n": 0, "precision": Estimate(None, reason="it is empty")}),
        Row("c", "BD", unavailable="There is one link file."),
    ],
)
FIGURE = Figure(
    "Curve", "Ten frames.", [Series(r"_$\oops$ <b>", [Point(0.5, 2, 1.0, 0.1), Point(0.1, 9, 0.5, 1.0)])]
)


def test_csv_has_each_figure_with_its_interval_n_and_scope():
    first, second, third = csv.DictReader(io.StringIO(as_file(TABLE, "t", "csv").content.decode("utf-8-sig")))
    assert first == {
        **{"List": "'=SUM(A1)", "n": "1200", "P": "0.5", "P low": "0.25", "P high": "0.75", "P n": "1200"},
        **{"%P": "12.5", "Remark": "", "Scope": "Ten frames."},
    }
    assert (second["P"], second["Remark"]) == ("", "P: it is empty.")
    assert (third["Remark"], third["Scope"]) == ("There is one link file.", "Ten frames.")


def test_latex_keeps_users_text_as_text_and_says_what_is_missing():
    lines = as_file(TABLE, "t", "tex").content.decode().splitlines()
    assert r"List & n & P & \%P \\" in lines
    assert r"=SUM(A1) & 1,200 & 0.500 & 12.5 \\" in lines
    assert r" &  & {\scriptsize {[}0.250, 0.750{]}} &  \\" in lines
    escaped = r"{[}50\%{]} \textbackslash{}input\textbraceleft{}x\textbraceright{}"
    escaped += r"\_\$\&\#\textasciitilde{}\textasciicircum{}"
    assert rf"{escaped} & 0 & undefined & -- \\" in lines
    assert r"\caption{Scores. Ten frames.}" in lines
    assert any("Undefined: it is empty. BD is unavailable: There is one link file." in line for line in lines)


def test_json_holds_the_unrounded_figures():
    row = json.loads(json.dumps(as_json(TABLE)))["rows"][0]
    assert row["values"]["precision"] == {"value": 0.5, "low": 0.25, "high": 0.75, "n": 1200, "reason": None}


@pytest.mark.parametrize("ending", ["csv", "tex"])
def test_the_papers_figures_stay_marked_in_a_download(ending):
    table = papers.filters("fr").beside(Table("Filters", "", "List", [], [Row("bd-pos", "BD POS")]))
    text = as_file(table, "t", ending).content.decode()
    assert "Padó and Lapata, French, on other data" in text
    assert "0.51" in text


def test_a_figure_is_the_same_file_from_any_thread():
    jobs = [("svg", False), ("svg", True), ("pdf", False)]
    with ThreadPoolExecutor(6) as pool:
        files = list(pool.map(lambda job: draw(FIGURE, *job), jobs * 2))
    assert files[:3] == files[3:]
    light, dark, pdf = files[:3]
    assert light != dark
    assert pdf.startswith(b"%PDF")
    assert ElementTree.fromstring(light).find("{*}title").text == "Curve"
    assert b"oops" in light


@pytest.mark.parametrize(
    ("exhibit", "ending"), [(TABLE, "svg"), (FIGURE, "tex"), (Absent("T", "Add one."), "csv")]
)
def test_a_format_that_does_not_fit_is_refused(exhibit, ending):
    with pytest.raises(InputError):
        as_file(exhibit, "t", ending)
