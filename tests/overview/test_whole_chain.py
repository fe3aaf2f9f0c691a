"""From an empty data folder to a downloaded gold standard, through `lexapp serve` and Chromium."""

import csv
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sklearn.metrics import cohen_kappa_score

from lexapp.overview.sample import SAMPLE
from tests import walk
from tests.installation import Installation, printed_link
from tests.walk import click, go_to


@pytest.fixture
def first_link(tmp_path):
    lab = Installation(tmp_path / "home")
    yield printed_link(lab.start("serve", "--port", 0))
    lab.stop()


@pytest.fixture
def person(first_link, new_page):
    def with_account(link, name):
        page = new_page(re.match(r"http://[^/]+", first_link)[0])
        walk.create_account(page, link, name)
        return page

    return with_account


def annotators(lead, person):
    link = walk.invitation_link(lead)
    for name in ("first", "second"):
        page = person(link, name)
        page.locator("main a[href$='/judge/']").first.click()
        yield page


def downloaded_rows(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="TSV").first.click()
    return list(csv.DictReader(Path(download.value.path()).read_text().splitlines(), delimiter="\t"))


def test_a_frame_lexicon_from_corpus_to_gold_standard(first_link, person, tmp_path):
    lead = person(first_link, "lead")
    walk.create_project(lead, "German frames", "Frame lexicon", "German")
    walk.add(lead, "Add FrameNet", content=shutil.make_archive(tmp_path / "fn", "zip", SAMPLE, "framenet"))
    walk.add(
        lead, "Add a parallel corpus", source=SAMPLE / "corpus/en.conllu", target=SAMPLE / "corpus/de.conllu"
    )

    walk.start_run(lead, "Parallel text")
    walk.wait_for_run(lead)
    click(lead, "Browse the candidates")
    lead.get_by_label("Search").fill("commitment")
    lead.keyboard.press("Enter")
    lead.wait_for_url("**/*search=commitment*")
    click(lead, "Pairs")
    expect(lead.locator("tbody tr").first).to_contain_text("versprechen")

    click(lead, "Start a campaign")
    lead.get_by_label("Chosen by the lead").check()
    lead.fill("[name=names]", "Commitment\nRequest\nQuestioning")
    click(lead, "Start the campaign")
    campaign_url = lead.url
    # The two agree that only these are correct, and disagree on why `fragen` is not.
    correct = {("Commitment", "versprechen"), ("Request", "bitten")}
    seen = set()

    def answering(doubt):
        def key_for(frame, lemma, card):
            expect(card.locator("mark").first).to_be_visible()
            seen.add((frame, lemma, card.get_attribute("data-pos")))
            return "1" if (frame, lemma) in correct else doubt if lemma == "fragen" else "2"

        return key_for

    first, second = (
        walk.judge_by_keyboard(page, answering(doubt))
        for page, doubt in zip(annotators(lead, person), "23", strict=True)
    )
    assert first.keys() == second.keys()

    lead.goto(campaign_url)
    click(lead, "Agreement")
    kappa = cohen_kappa_score([first[item] for item in first], [second[item] for item in first])
    assert 0 < kappa < 1
    expect(lead.locator("main")).to_contain_text(f"{kappa:.2f}")

    click(lead, "Adjudicat")
    click(lead, "Decide one by one")
    for _ in range(sum(first[item] != second[item] for item in first)):
        expect(lead.locator("main")).to_contain_text("fragen")
        with lead.expect_navigation():
            lead.keyboard.press("3")
    click(lead, "Release a gold standard")
    click(lead, "Release gold standard")
    assert {(row["frame"], row["lemma"]) for row in downloaded_rows(lead)} == correct

    click(lead, "Score the run against it")
    unfiltered = lead.locator("#filters tr", has_text="NoF").first
    expect(unfiltered).to_contain_text(f"{len(correct) / len(seen):.2f}".removeprefix("0"))
    expect(lead.locator("#filters")).to_contain_text("BD POS MaxFr")


def test_a_valency_lexicon_from_corpus_to_dv_plus(first_link, person):
    lead = person(first_link, "lead")
    walk.create_project(lead, "French verbs", "Valency lexicon", "French")
    walk.add(lead, "Add a corpus", content=SAMPLE / "corpus/fr.conllu")
    walk.add(lead, "Add a reference", content=SAMPLE / "references/valency-fr.tsv")
    walk.start_run(lead, "EasyLex")
    walk.wait_for_run(lead)

    click(lead, "Start a campaign")
    lead.fill("[name=verbs]", "9")
    click(lead, "Start the campaign")
    campaign_url = lead.url
    verbs = set()

    def only_transitives(verb, lemma, card):
        verbs.add(verb)
        return "1" if re.search(r"SUJ:NP,\s*OBJ:NP(?!,)", card.locator("#question").inner_text()) else "2"

    for page in annotators(lead, person):
        pressed = walk.judge_by_keyboard(page, only_transitives)
    assert len(verbs) == 9

    lead.goto(campaign_url)
    click(lead, "Adjudicat")
    click(lead, "Release a gold standard")
    click(lead, "Release gold standard")
    rows = downloaded_rows(lead)
    assert {row["frame"] for row in rows} == {"SUJ:NP,OBJ:NP"}
    assert len(rows) == list(pressed.values()).count("1")

    go_to(lead, "Reports")
    click(lead, "DV and DV+")
    expect(lead.locator("main table").first).to_contain_text("DV+")
