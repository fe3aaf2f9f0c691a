import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexapp.errors import InputError
from lexapp.files.export import write_table
from lexapp.metrics.agreement import Agreement
from lexapp.metrics.judgement_table import Layout, read_judgement_table

ANSWERS = [("yes", "yes"), ("no", "no"), ("yes", "no"), ("yes", "yes"), ("no", "no"), ("yes", "yes")]
EXPECTED = Agreement([[answer == "yes" for answer in row] for row in ANSWERS]).overall()


def wide(header, row):
    return "\n".join([header, *(row.format(i=i, a=a, b=b) for i, (a, b) in enumerate(ANSWERS))]) + "\n"


def long(header, row):
    rows = (
        row.format(i=i, who=who, number=number, label=label, row=2 * i + number, half=i // 3, third=i % 3)
        for i, answers in enumerate(ANSWERS)
        for number, (who, label) in enumerate(zip(["Ann", "Bo"], answers, strict=True))
    )
    return "\n".join([header, *rows]) + "\n"


@pytest.mark.parametrize(
    "content",
    [
        wide("id,Ann,Bo", "{i},{a},{b}"),
        wide("Ann,Bo", "{a},{b}"),
        wide(",Ann,Bo", "{i},{a},{b}"),
        wide("Stimulus;Ann;Bo", "s{i};{a};{b}"),
        wide("Ann,Bo,Stimulus", "{a},{b},s{i}"),
        wide("word,Ann,Bo", "the,{a},{b}"),
        wide("item,annotator,reviewer", "{i},{a},{b}"),
        wide("item,Rater 1,Rater 2,gold,Rater 1 comment", "{i},{a},{b},{a},"),
        wide("Pilot study\nSaved,May\n\nid,Ann,Bo", "{i}, {a}. ,{b}").replace(",no", ",NO") + "Total,4,3\n",
        wide("id,Ann,Bo", "{i},{a},{b}").replace("yes", "1").replace(",no", ",-1").replace("1\n", "1.0\n"),
        wide("id,Ann,Bo", "{i},{a},{b}").replace("yes", "null").replace("no", "NA"),
        wide("id,Ann,Bo", "{i},{a},{b}").replace("yes", "+").replace("no", "-"),
        wide("id,Ann,Bo", "{i},{a},{b}").replace("yes", "1").replace("no", "0") + "7,NA,1\n",
        wide("id,Ann,Bo", "{i},{a},{b}") + "id,Ann,Bo\n7,yes,\n8,skip,no\n",
        long("item,annotator,label", "{i},{who},{label}"),
        long("Coder ID,Decision,Unit", "{who},{label},{i}"),
        long("Stimulus,Student,Klasse", "s{i},{who},{label}"),
        long("id,name,category", "{i},{number},{label}"),
        long("id,user,sense", "{i},{number},{label}").replace("yes", "1").replace("no", "0"),
        long("id,sentence,annotator,label,took", "{row},s{i},{who},{label},{row}"),
        long("left,right,judge,rating", "w{half},w{third},{who},{label}"),
        long("item,annotator,label", "{i},{who},{label}") + "０,ANN,Yes\n",
        long("item,annotator,label,unsure,counted", "{i},{who},{label},{number},yes")
        + "0,Ann,no,1,no\n" * 2
        + "0,Ann,yes,0,no\n",
        long("item,annotator,label,counted", "{i},{who},{label},TRUE") + "0,Ann,no,false\n1,Cy,maybe,false\n",
    ],
)
def test_layouts_are_read_without_options(write, content):
    table = read_judgement_table(write("a.csv", content))
    assert table.agreement().overall() == EXPECTED
    assert len(table.annotators) == 2


@pytest.mark.parametrize(
    ("content", "message", "layout"),
    [
        (wide("id,genre,Ann,Bo", "{i},news,{a},{b}"), "“genre”.*--ignore", Layout(ignore=["Genre"])),
        (wide("id,Ann,Bo", "{i},{a},{b}") + "7,NA,no\n", "--no-answer NA", Layout(no_answer=["na"])),
        (wide("id,gold,model", "{i},{a},{b}"), "--annotators", Layout(annotators=["gold", "model"])),
        (
            long("id,x,y,z", "{i},{who},{label},n{half}"),
            "--annotator, --label",
            Layout(annotator="x", label="y"),
        ),
    ],
)
def test_ambiguous_table_names_the_option_that_settles_it(write, content, message, layout):
    with pytest.raises(InputError, match=message):
        read_judgement_table(write("a.csv", content))
    assert read_judgement_table(write("a.csv", content), layout).agreement().overall() == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (long("item,annotator,label", "{i},{who},{label}") + "0,Ann,no\n", "line 14: Ann already .* line 2"),
        (wide("id,Ann,Bo", "{i},{a},{b}") + "0,yes,yes\n", "line 8: Ann already"),
        (wide("id,Ann,Bo", "{i},{a},{b}") + "7,a,b,c\n", "line 8: has more cells"),
        (wide("id,Ann,ann", "{i},{a},{b}"), "several columns called “Ann”"),
        (wide("9,yes,no", "{i},{a},{b}"), "without a header"),
        (wide("9,yes,yes", "{i},{a},{b}"), "without a header"),
        (long("item,annotator,first,second", "{i},{who},{label},no"), "--label"),
        (wide("id,Ann,Bo,Lu", "{i},{a},{b},{b}"), "--annotators"),
        ("item,annotator,label\n1,,yes\n", "line 2: has a label but no annotator"),
        ("frame,lemma,A,B\nGiving,geben,y,y\n,reichen,y,n\n", "line 3: .* fill in “frame”"),
        ("item,annotator,label,counted\n1,Ann,yes,perhaps\n", "line 2: .*true or false"),
        ("item,group,annotator,label\n1,a,Ann,yes\n1,b,Bo,yes\n", "line 3: .*another group"),
        ("item,Ann,Bo\n", "no rows"),
    ],
)
def test_faulty_table_names_line_and_cause(write, content, message):
    with pytest.raises(InputError, match=message):
        read_judgement_table(write("a.csv", content))


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
def test_raw_export_gives_the_figures_of_its_groups(tmp_path, ending):
    header = [
        "frame",
        "lemma",
        "pos",
        "group",
        "annotator",
        "label",
        "round",
        "counted",
        "comment",
        "seconds",
    ]
    rows = [
        ["Giving", f"w{i}", "v", f"g{i % 3}", who, label, "main", True, "=odd", i]
        for i, answers in enumerate(ANSWERS)
        for who, label in zip(["Ann", "Bo"], answers, strict=True)
    ]
    write_table(tmp_path / f"a.{ending}", header, [*rows, [*rows[0][:5], "no", "pilot", False, "", 1]])
    table = read_judgement_table(tmp_path / f"a.{ending}")
    ratings = [[answer == "yes" for answer in row] for row in ANSWERS]
    assert table.agreement().overall() == Agreement(ratings, [0, 1, 2] * 2).overall() != EXPECTED
    assert table.item_columns == ["frame", "lemma", "pos"]
    assert table.judgements[0] == (2, ("Giving", "w0", "v"), "Ann", "yes", "g0", True, "=odd")
    assert table.preview.counts["uncounted judgements"] == 1


@pytest.mark.parametrize(("frame", "group"), [("Giving", "Giving"), ("SUJ:NP", "null")])
def test_items_are_grouped_by_frame_or_by_verb(write, frame, group):
    table = read_judgement_table(write("a.csv", f"lemma,frame,A,B\nnull,{frame},y,y\n"))
    assert table.judgements[0].group == group


@pytest.mark.parametrize(
    "content", ["id,A,B\n1,x,\n2,,y\n", "id,A,B\n1,x,\n2,y,\n", "id,annotator,label\n1,A,\n"]
)
def test_command_reports_null_when_nothing_is_shared(write, command, content):
    report = json.loads(command("agreement", write("a.csv", content), "--json").stdout)
    assert report["items"] == 0
    for key in ("observed", "cohen_kappa", "fleiss_kappa", "krippendorff_alpha"):
        assert report[key] is None
        assert "no item" in report["reasons"][key]


def test_command_prints_figures_and_names_an_unknown_column(write, command):
    path = write("a.csv", wide("id,Ann,Bo", "{i},{a},{b}"))
    assert "Cohen's kappa         0.667 [" in command("agreement", path).stdout
    refused = command("agreement", path, "--annotators", "Ann,Cy")
    assert (refused.returncode, "no column called “Cy”" in refused.stderr) == (2, True)


@pytest.mark.parametrize(("group", "kappa"), [(1, 0.197626), (2, 0.778087), (3, 0.147622)])
def test_published_fleiss_kappas_of_rottger_and_others(real_data, command, group, kappa):
    report = json.loads(
        command("agreement", real_data / f"agreement/rottger2022_g{group}.csv", "--json").stdout
    )
    assert (report["items"], round(report["fleiss_kappa"], 6), len(report["pairs"])) == (200, kappa, 190)


@pytest.mark.parametrize(
    ("subset", "items", "observed", "alpha"), [(1, 2211, 0.749887, 0.515840), (2, 2570, 0.724903, 0.439172)]
)
def test_figures_of_nordiachange(real_data, command, subset, items, observed, alpha):
    path = real_data / f"agreement/nordiachange_subset{subset}.tsv"
    report = json.loads(command("agreement", path, "--no-answer", "0", "--json").stdout)
    pair = next(pair for pair in report["pairs"] if pair["annotators"] == ["B", "C"])
    assert (pair["items"], round(pair["observed"], 6)) == (items, observed)
    assert round(report["krippendorff_alpha"], 6) == alpha


def test_mangled_table_gives_a_result_or_an_input_error(write):
    words = st.sampled_from(
        ["id", "annotator", "label", "group", "counted", "A", "B", "1", "0", "", '"', "Total"]
    )

    @given(st.lists(st.lists(st.lists(words, min_size=1, max_size=4), max_size=6), min_size=20, max_size=20))
    def check(tables):
        for rows in tables:
            with suppress(InputError):
                table = read_judgement_table(write("a.csv", "\n".join(map(",".join, rows))))
                assert table.agreement().overall().judgements <= len(table.judgements)

    check()
