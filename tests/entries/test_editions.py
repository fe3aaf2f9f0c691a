import bibtexparser
import pytest
import yaml

from annotation.planning.sampling import Harvest
from lexapp.entries.editing import add_entry, edit_entry, retire_entry
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.lexicon import Entry
from tests.api.scripts import Script
from tests.entries.readers import framenet, read_all, unpacked
from tests.entries.rounds import PLEDGE, PROMISE, accepted, entry_of, play

IMPRINT = {
    "title": "A {lexicon} & 100% more",
    "authors": ["Müller, Ada", "Words and Frames Lab"],
    "licence": "cc by 4.0",
}
AWKWARD = 'a "quote", <b>markup</b> \\ and\na second line\x0b"'


def published(api, project, version="1.0", **more):
    edition = api.post(f"projects/{project.id}/editions/", **IMPRINT | more, version=version)
    return edition, {name: api.get(f"editions/{edition['id']}/{name}") for name in edition["files"]}


def test_other_programs_read_a_frame_edition(lead, annotator, frame_run, tmp_path, monkeypatch, write):
    project = play(lead, annotator, frame_run, design=Harvest(200)).project
    odd = add_entry(lead, project, Entry("Giving", "aux d’~œil/..", "n"), AWKWARD, AWKWARD)
    edition, files = published(Script(lead), project)
    table, graph = read_all(files, tmp_path, monkeypatch)
    assert list(table)[:4] == ["id", "frame", "lemma", "pos"]
    assert files["lexicon.tsv"] == Script(lead).get(f"projects/{project.id}/lexicon.tsv")
    assert AWKWARD in map(str, graph.objects())
    for name in ("lexicon.tsv", "framenet.zip"):
        assert set(read_frame_reference(write(name, files[name])).entries) == accepted(project)
    reader = framenet(files["framenet.zip"], tmp_path, monkeypatch)
    targets = [
        [each.text[slice(*span)] for span in each.Target] for unit in reader.lus() for each in unit.exemplars
    ]
    assert all(
        word == word.strip() and word.replace(" ", "").isalpha() for target in targets for word in target
    )
    assert any(len(target) == 2 for target in targets)
    assert reader.frame("Commitment").FE["Time"].coreType == "Peripheral"
    assert {each.superFrame.name for each in reader.frame_relations()} <= {
        frame.name for frame in reader.frames()
    }
    assert reader.frame_relations()
    assert reader.lu(odd.id).definition.startswith('a "quote"')
    pages = [path.read_text() for path in unpacked(files["site.zip"], tmp_path / "site").rglob("*.html")]
    assert not any("<b>" in page for page in pages)
    assert b"framenet.icsi.berkeley.edu" in files["credits.txt"]
    assert b"Sample corpus" in files["credits.txt"]
    assert (
        bibtexparser.loads(files["citation.bib"].decode()).entries[0]["author"]
        == "Müller, Ada and {Words and Frames Lab}"
    )
    assert yaml.safe_load(files["CITATION.cff"])["license"] == edition["licence"] == "CC-BY-4.0"


def test_other_programs_read_a_valency_edition(lead, annotator, valency_run, tmp_path, monkeypatch):
    project = play(lead, annotator, valency_run, design=Harvest(150)).project
    _, files = published(Script(lead), project, address="https://example.org/verbes français/")
    table, graph = read_all(files, tmp_path, monkeypatch)
    with_a = """SELECT DISTINCT ?frame {
        ?frame synsem:synArg/synsem:marker/ontolex:canonicalForm/ontolex:writtenRep 'à'@fr }"""
    expected = {
        f"https://example.org/verbes%20fran%C3%A7ais/#entry-{row.id}"
        for row in table.itertuples()
        if "[à]" in row.frame
    }
    assert {str(frame) for (frame,) in graph.query(with_a)} == expected != set()
    assert "framenet.zip" not in files


def test_an_edition_stays_frozen_and_the_next_lists_its_changes(lead, annotator, frame_run):
    api, project = Script(lead), play(lead, annotator, frame_run).project
    first, files = published(api, project)
    assert api.rows(f"projects/{project.id}/lexicon/changes/") == []
    promise, pledge = (entry_of(frame_run, form) for form in (PROMISE, PLEDGE))
    edit_entry(lead, promise, promise.revision, lemma="fest versprechen")
    retire_entry(lead, pledge)
    added = add_entry(lead, project, Entry("Commitment", "geloben", "v"))
    changes = api.rows(f"projects/{project.id}/lexicon/changes/")
    assert {each["id"]: (each["change"], each["before"]) for each in changes} == {
        promise.id: ("changed", {"lemma": "versprechen"}),
        pledge.id: ("removed", {}),
        added.id: ("added", {}),
    }
    second, later = published(api, project, "1.1")
    assert api.rows(f"editions/{second['id']}/changes/") == changes
    assert {name: api.get(f"editions/{first['id']}/{name}") for name in files} == files
    assert later["lexicon.ttl"].splitlines()[0] == files["lexicon.ttl"].splitlines()[0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": "1.0"}, "published already"),
        ({"authors": [";"]}, "one author"),
        ({"address": "javascript:a"}, "https"),
    ],
)
def test_a_slip_leaves_no_edition(lead, annotator, frame_run, change, message):
    api, project = Script(lead), play(lead, annotator, frame_run).project
    published(api, project)
    assert (
        message
        in api.post(f"projects/{project.id}/editions/", 400, **IMPRINT | {"version": "2"} | change)["detail"]
    )
    assert project.editions.count() == 1


def test_a_gold_standards_xml_has_the_lexicons_ids_and_sentences(
    lead, annotator, frame_run, tmp_path, monkeypatch
):
    api, gold = Script(lead), play(lead, annotator, frame_run)
    entry, content = entry_of(frame_run, PROMISE), api.get(f"gold/{gold.id}/framenet.zip")
    [example] = framenet(content, tmp_path, monkeypatch).lu(entry.id).exemplars
    assert example.text[slice(*example.Target[0])].startswith("verspr")
    [row] = [each for each in api.rows(f"gold/{gold.id}/entries/") if each["entry"] == entry.id]
    assert row["items"][0]["evidence"][0]["text"] == example.text
    edit_entry(lead, entry, entry.revision, lemma="fest versprechen")
    assert api.get(f"gold/{gold.id}/framenet.zip") == content
