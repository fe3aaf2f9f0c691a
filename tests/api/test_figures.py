"""A figure is the same on the page, in the API, in the export and on the command line."""

import csv
import io
import json

import pytest
from bs4 import BeautifulSoup

SCORE_TABLES = {"frames": "default", "valency": "scores"}


@pytest.fixture
def printed(command):
    def figures(*words):
        done = command(*words, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return figures


def text_of(html, selector):
    return " ".join(BeautifulSoup(html, "lxml").select_one(selector).get_text(" ").split())


def test_agreement_is_equal_everywhere(api, judged, lead, client_as, write, printed):
    address, pages = f"campaigns/{judged.id}/", client_as(lead)
    overall = api.get(f"{address}agreement/")["overall"]
    figures = overall["summary"] | {"cohen_kappa": overall["cohen_kappa"]}
    page = text_of(pages.get(f"/{address}agreement/").text, ".figures")
    exports = {
        "raw.csv": api.get(f"{address}judgements.csv"),
        "items.xlsx": api.get(f"{address}agreement/items.xlsx"),
    }
    assert exports["raw.csv"] == pages.get(f"/{address}agreement/download/").getvalue()
    computed = [printed("agreement", write(name, content)) for name, content in exports.items()]

    for name in ("observed", "cohen_kappa", "fleiss_kappa", "krippendorff_alpha"):
        value, low, high = (figures[name][part] for part in ("value", "low", "high"))
        assert 0 < value < 1
        assert [(each[name], each["intervals"][name]) for each in computed] == [(value, [low, high])] * 2
        assert f"{value:.3f} {low:.2f} to {high:.2f}".replace("-", "−") in page
    assert [each["items"] for each in computed] == [figures["items"]] * 2


def test_precision_recall_and_f_are_equal_everywhere(api, run, gold, lead, client_as, write, printed):
    reference, name = run.project.resources.lexicons().first(), SCORE_TABLES[run.project.kind_id]
    gold_file = write("gold.csv", api.get(f"gold/{gold.id}/items.csv"))
    lexicon = write("lexicon.tsv", api.get(f"runs/{run.id}/candidates.tsv", kept_only=True))
    address = f"projects/{run.project_id}/report/{name}"

    for against, file in {reference.id: reference.paths()[0], gold.resource_id: gold_file}.items():
        values = api.get(f"{address}/", against=against)["rows"][0]["values"]
        html = client_as(lead).get(f"/projects/{run.project_id}/reports/", {"against": against}).text
        page = text_of(html, f"#{name} tbody tr")
        table = api.get(f"{address}.csv", against=against).decode("utf-8-sig")
        exported = next(csv.DictReader(io.StringIO(table)))
        computed = printed("score", lexicon, "--reference", file)
        for measure, column in {"precision": "P", "recall": "R", "f1": "F"}.items():
            value, low, high = (values[measure][part] for part in ("value", "low", "high"))
            assert 0 < value <= 1
            assert (computed[measure], computed["intervals"][measure]) == (value, [low, high])
            assert [float(exported[column + part]) for part in ("", " low", " high")] == [value, low, high]
            assert f"{value:.3f} [{low:.3f}, {high:.3f}]" in page
