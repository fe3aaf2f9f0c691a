import json
import re
import shlex
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexapp.errors import InputError
from lexapp.files.export import write_table
from lexapp.judgements.questions import Question
from lexapp.judgements.table import Layout, read_judgement_table
from lexapp.metrics.agreement import Agreement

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


def turned(corner, *names):
    rows = [[name, *labels] for name, labels in zip(names, zip(*ANSWERS, strict=True), strict=True)]
    return "\n".join(map(",".join, [[corner, *(f"s{i}" for i in range(6))], *rows])) + "\n"


def numbered(content):
    return content.replace("yes", "2").replace(",no", ",1")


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
        wide("id,Ann,Bo", "{i},{a},{b}").replace(",no", ",none"),
        wide("id,Ann,Bo", "{i},{a},{b}").replace(",no", ",None").replace("yes", "Some"),
        wide("id,Ann,Bo", "{i},{a},{b}").replace(",no", ",missing"),
        wide("id,M,N", "{i},{a},{b}"),
        wide(
            "id,Ann,Bo,Difficulty,conf_Ann,Bo (confidence),gold label,notes",
            "{i},{a},{b},{b},{a},{a},{b},{a}",
        ),
        wide("lemma,gloss,Ann,Bo", "w{i},g{i},{a},{b}"),
        wide("frame,lemma,pos,group,band,counted,note,judge,Gold", "F,w{i},v,g,,yes,,{a},{b}"),
        turned("annotator", "Ann", "Bo"),
        turned("Rater", "1", "2").replace(",s", ",item "),
        wide("id,Ann,Bo", "{i},{a},{b}").replace("yes", "+").replace("no", "-"),
        wide("id,Ann,Bo", "{i},{a},{b}").replace("yes", "1").replace("no", "0") + "7,NA,1\n",
        wide("id,Ann,Bo", "{i},{a},{b}") + "id,Ann,Bo\n7,yes,\n8,skip,no\n",
        long("item,annotator,label", "{i},{who},{label}"),
        long("Coder ID,Decision,Unit", "{who},{label},{i}"),
        long("item,name,label", "{i},{who},{label}"),
        long("word,coder,category", "w{i},{number},{label}"),
        long("Stimulus,annotator,label,mood", "s{i},{who},{label},{number}"),
        long("item,annotator,label,clarity,gold", "{i},{who},{label},{number},yes"),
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
    ("content", "doubt", "answer"),
    [
        (wide("id,genre,Ann,Bo", "{i},news,{a},{b}"), "“genre”", {"ignore": ["Genre"]}),
        (wide("id,Ann,Bo,tagger", "{i},{a},{b},{b}"), "“tagger”", {"ignore": ["tagger"]}),
        (wide("id,A,B,Checked", "{i},{a},{b},{b}"), "“Checked”", {"annotators": ["A", "B"]}),
        (numbered(wide("id,Ann,Bo,Clarity", "{i},{a},{b},1")), "“Clarity”", {"ignore": ["Clarity"]}),
        (wide("id,gold,model", "{i},{a},{b}"), "hold the labels", {"annotators": ["gold", "model"]}),
        (wide("id,Ann,Bo,Lu", "{i},{a},{b},{b}"), "hold the labels", {"annotators": ["Ann", "Bo"]}),
        (long("id,x,y", "{i},{who},{label}"), "hold the labels", {"annotator": "x", "label": "y"}),
        (
            numbered(long("Stimulus,Student,Klasse", "s{i},{number},{label}")),
            "hold the labels",
            {"annotator": "Student", "label": "Klasse"},
        ),
        (long("item,annotator,one,two", "{i},{who},{label},no"), "hold the labels", {"label": "one"}),
        (long("item,who,label,mood", "{i},{who},{label},1") + "0,Ann,yes,2\n", "“mood”", {"item": ["item"]}),
        (turned("", "Ann", "Bo"), "a row for each annotator", {"annotators_in_rows": True}),
        (turned("item", "Ann", "Bo"), "a row for each annotator", {"annotators_in_rows": True}),
        *(
            (wide("id,Ann,Bo", "{i},{a},{b}") + f"7,{gap},no\n", "may mean no answer", {"no_answer": [gap]})
            for gap in ["?", "null", "None", "na", "not rated"]
        ),
        (wide("id,Ann,Bo", "{i},{a},{b}") + "7,NA,\n", "may mean no answer", {"no_answer": ["na"]}),
        (wide("id,Ann,Bo", "{i},{a},{b}").replace(",no", ",NA"), "may mean no answer", {"no_answer": [""]}),
        (wide("id,Ann,Bo", "{i},{a},{b}").replace(",no", ",-"), "may mean no answer", {"no_answer": [""]}),
        (numbered(wide("id,Ann,Bo", "{i},{a},{b}")) + "7,-99,1\n", "“-99”", {"no_answer": ["-99"]}),
    ],
)
def test_ambiguous_table_names_the_setting_that_settles_it(write, content, doubt, answer):
    with pytest.raises(Question, match=doubt) as question:
        read_judgement_table(write("a.csv", content))
    assert "--" not in str(question.value)
    assert answer.keys() <= {setting for each in question.value.remedies for setting in each.settings}
    assert read_judgement_table(write("a.csv", content), Layout(**answer)).agreement().overall() == EXPECTED


@pytest.mark.parametrize(
    "gap", ["NA", "N/A", "n/a", "nan", "NaN", "<NA>", "#N/A", "#NV", "NULL", "\\N", "-", "–", "."]
)
def test_a_gap_is_no_label_however_it_is_spelt(write, gap):
    for content in [
        wide("id,Ann,Bo", "{i},{a},{b}") + f"7,{gap},no\n",
        numbered(wide("id,Ann,Bo", "{i},{a},{b}")) + f"7,{gap},1\n",
        long("item,annotator,label", "{i},{who},{label}") + f"7,Ann,{gap}\n7,Bo,no\n",
    ]:
        table = read_judgement_table(write("a.csv", content))
        assert (table.agreement().overall(), table.no_answer) == (EXPECTED, [gap])


def test_a_dash_beside_a_plus_is_a_label(write):
    assert read_judgement_table(write("a.csv", "id,A,B\n1,+,0\n2,-,-\n3,+,+\n")).labels == ["+", "-", "0"]


def votes(header, row="{i},{yes},{no}"):
    rows = (row.format(i=i, yes=each.count("yes"), no=each.count("no")) for i, each in enumerate(ANSWERS))
    return "\n".join([header, *rows]) + "\n"


@pytest.mark.parametrize(
    "content",
    [
        votes("item,yes,no"),
        votes("id,1,2"),
        votes("id,agree,disagree"),
        votes("word,good,bad,raters", "w{i},{yes},{no},2"),
        votes("word,length,good,bad", "w{i},1{i},{yes},{no}"),
        votes("Stimulus,good,bad,total,comment", "s{i},{yes},{no},2,"),
        votes("item,good,bad").replace(",0", ","),
        votes("item,good,bad").replace(",0", ",NA"),
    ],
)
def test_counts_of_votes_give_the_figures_of_the_judgements(write, content):
    table = read_judgement_table(write("a.csv", content))
    assert (table.agreement().overall(), table.annotator_columns) == (EXPECTED, [])


@pytest.mark.parametrize(
    "content",
    [
        votes("item,good,bad") + "6,3,0\n",
        votes("item,A,B"),
        votes("item,good,bad") + "6,about 2,0\n",
        "item,yes,no\n1,9,1\n2,3,2\n3,1,1\n",
        "item,good,bad\n1,1,0\n2,0.5,0.5\n3,0.25,0.75\n",
        "item,good,bad\n" + "".join(f"{i},{25 * i},{100 - 25 * i}\n" for i in range(5)),
    ],
)
def test_numbers_that_may_be_votes_are_not_taken_for_labels(write, content):
    with pytest.raises(Question, match="may count votes"):
        read_judgement_table(write("a.csv", content))


def test_rows_that_agree_far_better_than_the_columns_may_be_annotators(write):
    rows = "".join(f"{name},yes,no,yes\n" for name in ["Ann", "Bo", "Cy", "Di"])
    with pytest.raises(Question, match="a row for each annotator"):
        read_judgement_table(write("a.csv", f"name,geben,tun,sein\n{rows}"))


@pytest.mark.parametrize("header", ["item,A,B,C", "item,Anna,Bo,Cy", ",rater_1,rater_2,rater_3"])
@pytest.mark.parametrize("gap", [0, 0.3])
def test_ordinary_numeric_labels_raise_no_question(write, header, gap):
    chance = Random(1)
    for _ in range(20):
        rows = [
            [item, *("" if chance.random() < gap else chance.choice([truth] * 9 + [0, 1, 2]) for _ in "ABC")]
            for item, truth in enumerate(chance.choices([0, 1, 2], k=60))
        ]
        content = "\n".join([header, *(",".join(map(str, row)) for row in rows)])
        assert read_judgement_table(write("a.csv", content)).annotator_columns == header.split(",")[1:]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("id,Ann,Bo,Bo's notes,comment_Ann", ["two", "one"]),
        ("id,label 1,label 2,comment1,comment2", ["one", "two"]),
        ("id,Ann,comment,Bo,comment", ["one", "two"]),
        ("id,Ann,Bo,Kommentar,time", ["On the whole row: one"] * 2),
    ],
)
def test_a_comment_goes_with_its_annotators_label(write, header, expected):
    row = "1,y,one,y,two" if "Ann,comment" in header else "1,y,y,one,two"
    table = read_judgement_table(write("a.csv", f"{header}\n{row}\n"))
    assert [each.comment for each in table.judgements] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (long("item,annotator,label", "{i},{who},{label}") + "0,Ann,no\n", "line 14: Ann already .* line 2"),
        (wide("id,Ann,Bo", "{i},{a},{b}") + "0,yes,yes\n", "line 8: Ann already"),
        (wide("id,Ann,Bo", "{i},{a},{b}") + "7,a,b,c\n", "line 8: has more cells"),
        (wide("id,Ann,ann", "{i},{a},{b}"), "under “Ann” twice"),
        (wide("9,yes,no", "{i},{a},{b}"), "without a header"),
        (wide("9,yes,yes", "{i},{a},{b}"), "without a header"),
        (",yes,no\nyes,20,5\nno,10,15\n", "confusion matrix"),
        (votes("item,yes,no") + "0,2,0\n", "line 8: already counts the votes on “0” on line 2"),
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


def test_command_names_the_annotators_and_says_why_kappa_is_low(write, command):
    path = write("a.csv", "id,Ann,Bo,notes\n" + "".join(f"{i},ok,ok,\n" for i in range(9)) + "9,ok,bad,hm\n")
    report, text = json.loads(command("agreement", path, "--json").stdout), command("agreement", path).stdout
    assert report["annotator_columns"] == ["Ann", "Bo"]
    assert "19 of 20 judgements are “ok”. Chance alone would give 90.5%" in report["why_low"]
    assert report["why_low"] in text
    assert "Columns taken as annotators: “Ann”, “Bo”." in text


def test_command_spells_out_the_options_that_answer_its_question(write, command):
    path = write("a.csv", wide("id,Ann,Bo", "{i},{a},{b}") + "7,?,nan\n8,---,\n")
    options = re.search(r"say so \((.*?)\)", command("agreement", path).stderr)[1]
    assert json.loads(command("agreement", path, "--json", *shlex.split(options)).stdout)["judgements"] == 12


def test_command_gives_no_figure_for_an_annotator_from_votes(write, command):
    path = write("a.csv", votes("item,good,bad") + "6,3,0\n")
    report = json.loads(command("agreement", path, "--votes", "good,bad", "--json").stdout)
    assert (report["judgements"], report["cohen_kappa"], report["annotators"], report["pairs"]) == (
        15,
        None,
        [],
        [],
    )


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
