"""A French lexicon from three rounds to an edition. The annotator is simulated."""

from playwright.sync_api import expect

from lexapp.overview.sample import add_frame_sample
from lexapp.projects.kinds.frames import FRAMES
from tests.campaigns import judge
from tests.entries.readers import read_all, unpacked

DOWNLOADS = {
    **{
        "TSV": "lexicon.tsv",
        "FrameNet XML": "framenet.zip",
        "OntoLex-Lemon": "lexicon.ttl",
        "A static site": "site.zip",
    },
    **{"The examples as CoNLL-U": "examples.conllu", "BibTeX": "citation.bib", "CFF": "CITATION.cff"},
}


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=role == "link").first.click()


def test_three_rounds_edits_and_an_edition(
    page_as, new_page, lead, annotator, new_project, tmp_path, monkeypatch
):
    project, page, asked = new_project(FRAMES, "fr"), page_as(lead), []
    add_frame_sample(lead, project)

    def finish_round():
        campaign = project.campaigns.first()
        asked.extend(item.entry for item in judge(annotator, campaign))
        page.goto(f"/campaigns/{campaign.id}/release/")
        page.once("dialog", lambda dialog: dialog.accept())
        press(page, "Release")

    for design, field, value in [("harvest", "harvest_names", "Commitment"), ("random", "random_size", "8")]:
        page.goto(f"/projects/{project.id}/campaigns/new/")
        page.check(f"[name=design][value={design}]")
        page.fill(f"[name={field}]", value)
        page.fill("[name=judges]", "1")
        press(page, "Start the campaign")
        finish_round()
    page.goto(f"/projects/{project.id}/")
    press(page, "Harvest these frames")
    finish_round()
    assert len(asked) == len(set(asked)) == project.entries.count()

    press(page, "Lexicon", "link")
    page.keyboard.type("prome")
    expect(page.locator(".dictionary dt")).to_have_text(["promesse", "promettre"])
    press(page, "promettre", "link")
    press(page, "Commitment", "link")
    expect(page.locator("#examples")).to_contain_text("automatic")
    for pin in page.locator("[data-pin]").all()[:2]:
        pin.click()
    expect(page.locator("[data-pin][aria-pressed=true]")).to_have_count(2)
    press(page, "Edit", "link")
    page.fill("[name=definition]", "s’engager à faire")
    press(page, "Save")
    expect(page.locator(".definition")).to_have_text("s’engager à faire")
    press(page, "Commitment", "link")
    press(page, "Add a word", "link")
    page.fill("[name=lemma]", "donner sa parole")
    page.select_option("[name=pos]", "v")
    press(page, "Add it")
    press(page, "Edit", "link")
    press(page, "Retire")
    press(page, "Restore it")

    page.goto(f"/projects/{project.id}/editions/")
    press(page, "Freeze the edition")
    files = {}
    for title, name in DOWNLOADS.items():
        with page.expect_download() as download:
            page.get_by_role("link", name=title, exact=True).click()
        files[name] = download.value.path().read_bytes()
    table, _ = read_all(files, tmp_path, monkeypatch)
    assert len(table) == len(asked) + 1

    site = new_page(None)
    site.goto((unpacked(files["site.zip"], tmp_path / "site") / "index.html").as_uri())
    site.fill("input", "PROMET")
    press(site, "promettre", "link")
    sense = site.locator("li", has_text="s’engager à faire")
    expect(sense.locator("blockquote")).to_have_count(2)
    press(site, "Commitment", "link")
    expect(site.locator("main")).to_contain_text("donner sa parole")
