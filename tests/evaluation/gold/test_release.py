import zipfile

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from nltk.corpus.reader import FramenetCorpusReader

from annotation.adjudication.decisions import decide
from annotation.planning.creation import follow_up
from annotation.planning.sampling import Cells, Chosen, Harvest
from annotation.queue.judging import set_pin
from annotation.queue.proposals import propose
from annotation.queue.turns import set_judging
from evaluation.gold.entries import entries_from
from evaluation.gold.reading import attested, compare_versions, listed_entries
from evaluation.gold.release import release
from evaluation.gold.settled import SettledItem
from lexapp.errors import InputError
from lexapp.files.store import checksum
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.lexicons.valency_references import read_valency_reference
from lexapp.projects.kinds.frames import FRAMES
from lexapp.projects.kinds.valency import VALENCY
from lexapp.projects.models import Membership, Resource, ResourceType, Role
from tests.annotation.answers import answer, answer_all, content, items_of, records
from tests.campaigns import start_campaign


def exported(client, gold, table, ending):
    return client.get(reverse("gold_download", args=[gold.id, table, ending]))


def test_a_release_holds_what_is_settled_and_says_which_frames_are_whole(lead, campaign, pair, client_as):
    items = answer_all(campaign, pair, ["cc"])
    disputed, decided, wrong = items[0], items[-1], items[-2]
    for item, letters in [(disputed, "cp"), (decided, "pa"), (wrong, "aa")]:
        answer(item, pair, letters)
    decide(lead, decided, "correct")
    client, url = client_as(lead), reverse("gold_release", args=[campaign.id])
    assert [each.item_id for each in client.get(url).context["page"]] == [disputed.id]
    gold = client.post(url, {"note": "First"}, follow=True).context["gold"]
    assert set(gold.resource.lexicon.entries) == {
        item.entry for item in items if item not in (disputed, wrong)
    }
    assert Lexicon.open(gold.resource.rejected_path).entries == [wrong.entry]
    settled = {item.judged: item for item in gold.settled_items()}
    assert (settled[decided.entry].origin, settled[wrong.entry].origin) == ("adjudicated", "unanimous")
    assert all(item.group_settled == (item.group != disputed.group) for item in settled.values())
    assert (gold.number, gold.note, gold.unsettled, gold.is_estimate) == (1, "First", 1, True)
    assert list(campaign.project.resources.lexicons().filter(type=ResourceType.GOLD)) == [gold.resource]


def test_a_version_never_changes_and_can_be_compared_with_the_next(lead, campaign, pair, client_as):
    gone, new, other, *rest = answer_all(campaign, pair, ["cc", "pp", "pp"])
    first = release(lead, campaign)
    files = {path: checksum(path) for path in first.resource.folder.iterdir()}
    with pytest.raises(InputError, match="Nothing has changed since gold standard 1"):
        release(lead, campaign)
    for item, label in [(gone, "polysemy"), (new, "correct"), (other, "alignment")]:
        decide(lead, item, label)
    second = release(lead, campaign)
    assert files == {path: checksum(path) for path in first.resource.folder.iterdir()}
    found = compare_versions(first, second)
    assert found.added == [(new.entry, "polysemy", "correct")]
    assert found.removed == [(gone.entry, "correct", "polysemy")]
    assert (found.others, found.unchanged) == ([(other.entry, "polysemy", "alignment")], len(rest))
    assert new.lemma in client_as(lead).get(reverse("gold_comparison", args=[second.id, first.id])).text


def test_only_a_lead_releases_and_only_what_is_settled(lead, viewer, campaign):
    with pytest.raises(PermissionDenied):
        release(viewer, campaign)
    with pytest.raises(InputError, match="nothing to release"):
        release(lead, campaign)


def test_evidence_is_the_pinned_line_or_else_a_sentence_of_the_candidate(lead, campaign, pair):
    pinned, plain, *_ = answer_all(campaign, pair, ["cc"])
    corpus, induction = campaign.run.corpus.analysed, campaign.run.induction
    for person in pair:
        set_pin(person, pinned, int(corpus.text.starts[7]), True)
    evidence = {item.judged: item.evidence for item in release(lead, campaign).settled_items()}
    assert evidence[pinned.entry] == [
        {"text": corpus.text.printed(7), "english": corpus.source.printed(7), "pinned": True}
    ]
    support = induction.supports(plain.candidate_row)[0]
    keywords = induction.hits["keyword"].to_numpy()[support.start : support.start + support.size]
    [sentence] = evidence[plain.entry]
    assert sentence["text"] in map(corpus.text.printed, corpus.text.sentence_of(keywords))
    assert not sentence["pinned"]


def item(lemma, label, frame="Giving", corrected=""):
    return SettledItem(
        frame, lemma, "v", corrected, "", label, "unanimous", "run", frame, "", True, "", [], [], []
    )


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([item("gab", "correct", corrected="geben")], [("geben", True, [0])]),
        ([item("gab", "correct", corrected="geben"), item("geben", "correct")], [("geben", True, [1, 0])]),
        ([item("gab", "correct", corrected="geben"), item("geben", "polysemy")], [("geben", False, [1])]),
    ],
)
def test_a_corrected_lemma_is_the_entry_unless_that_was_judged_wrong(items, expected):
    assert [(each.lemma, each.accepted, each.rows) for each in entries_from(items, FRAMES, None)] == expected


def test_a_follow_up_includes_the_earlier_decisions(lead, campaign, pair):
    earlier = answer_all(campaign, pair, ["cc"])
    decide(lead, earlier[0], "alignment")
    new = Entry(earlier[0].frame, "hinzukommen", "v")
    later = follow_up(lead, campaign, campaign.run, [new, Entry("Elsewhere", "anders", "v")])
    answer_all(later, pair, ["cc"])
    gold = release(lead, later)
    assert {new, *(each.entry for each in earlier[1:])} < set(gold.resource.lexicon.entries)
    assert Lexicon.open(gold.resource.rejected_path).entries == [earlier[0].entry]
    assert not gold.is_estimate


def test_a_harvest_is_marked_as_no_estimate(lead, frame_run, pair, client_as):
    campaign = start_campaign(lead, frame_run, Harvest(3))
    answer_all(campaign, pair, ["cc"])
    gold = release(lead, campaign)
    assert (gold.harvest, gold.is_estimate) == (True, False)
    for url in (gold.get_absolute_url(), reverse("gold_standards", args=[campaign.project_id])):
        assert "Harvest: no estimate" in client_as(lead).get(url).text


@pytest.fixture
def odd_gold(lead, campaign, pair):
    items = answer_all(campaign, pair, ["cc", "cc", "pp"])
    for each, lemma in zip(items[::3], ["=1+1", "null", 'a "b", <c> & d'], strict=False):
        answer(each, pair, "c", corrected_lemma=lemma)
    return release(lead, campaign)


def test_every_export_reads_back_as_the_same_lexicon(lead, odd_gold, client_as, write):
    client, entries = client_as(lead), odd_gold.resource.lexicon.entries
    assert {"=1+1", "null"} < {entry.lemma for entry in entries}
    for table in ("lexicon", "items"):
        for ending in ("csv", "tsv", "xlsx", "json"):
            path = write(f"{table}.{ending}", content(exported(client, odd_gold, table, ending)))
            assert sorted(read_frame_reference(path).entries) == sorted(entries), path.name
    archive = write("gold.zip", content(client.get(reverse("gold_framenet", args=[odd_gold.id]))))
    assert sorted(read_frame_reference(archive).entries) == sorted(entries)


def test_nltk_opens_the_framenet_export(lead, odd_gold, client_as, write, tmp_path, monkeypatch):
    archive = write("gold.zip", content(client_as(lead).get(reverse("gold_framenet", args=[odd_gold.id]))))
    zipfile.ZipFile(archive).extractall(tmp_path / "framenet")
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    frames = FramenetCorpusReader(str(tmp_path / "framenet"), []).frames()
    assert {(frame.name, unit) for frame in frames for unit in frame.lexUnit} == {
        (entry.frame, f"{entry.lemma}.{entry.pos}") for entry in odd_gold.resource.lexicon.entries
    }


def test_annotators_reach_no_gold_standard(odd_gold, annotator, viewer, outsider, client_as):
    clients = [client_as(each) for each in (viewer, annotator, outsider)]
    for name, *rest in [
        ("gold",),
        ("gold_framenet",),
        ("gold_download", "items", "csv"),
        ("gold_comparison", odd_gold.id),
    ]:
        url = reverse(name, args=[odd_gold.id, *rest])
        assert [client.get(url).status_code for client in clients] == [200, 403, 404]


def test_a_gold_standard_shows_no_label_to_a_lead_who_may_still_judge_that_item(
    lead, viewer, campaign, pair, client_as
):
    Membership.objects.filter(user=viewer).update(role=Role.LEAD)
    set_judging(viewer, campaign, True)
    early = items_of(campaign)[0]
    decide(lead, early, "correct")
    url = release(lead, campaign).get_absolute_url()
    assert "may still judge" in client_as(viewer).get(url).text
    answer(early, [viewer], "p")
    assert client_as(viewer).get(url).status_code == 200


def test_dv_plus_lists_what_it_adds_and_removes(lead, valency_run, pair, client_as, write):
    found = next(
        each for each in valency_run.induction.candidates.to_pylist() if each["kept"] and each["count"]
    )
    verb, added = found["lemma"], Entry(found["frame"], found["lemma"], "v")
    removed, kept = Entry("SUJ:Ssub,ATS:AP", verb, "v"), Entry("SUJ:VPinf,POBJ:PP[contre]", verb, "v")
    reference = Resource.objects.create(
        project=valency_run.project,
        type=ResourceType.REFERENCE,
        created_by=lead,
        state="done",
        confirmed=True,
    )
    Lexicon([removed, kept, Entry("SUJ:NP", "ailleurs", "v")], "Table").save(reference.lexicon_path)
    campaign = start_campaign(lead, valency_run, Chosen([verb], reference=reference))
    for each in items_of(campaign):
        if each.entry != kept:
            answer(each, pair, "++" if each.entry == added else "--", comment=f"on {each.frame}")
    gold, client = release(lead, campaign), client_as(lead)
    assert set(gold.resource.lexicon.entries) == {added, kept}
    assert {each.entry.entry: each.entry.origin for each in attested(gold, listed_entries(gold))} == {
        added: "unanimous",
        kept: "reference",
    }
    first, second = records(exported(client, gold, "changes", "csv"))
    assert (first["frame"], first["change"], bool(first["evidence"])) == (added.frame, "added", True)
    assert (second["frame"], second["change"], second["votes"]) == (
        removed.frame,
        "removed",
        "missing | missing",
    )
    assert f"Comment: on {removed.frame}" in client.get(gold.get_absolute_url(), {"show": "removed"}).text
    again = read_valency_reference(write("dv.csv", content(exported(client, gold, "lexicon", "csv"))))
    assert again.entries == gold.resource.lexicon.entries


def test_an_addition_without_a_sentence_is_shown_until_the_lead_pins_one(lead, valency_run, pair, client_as):
    reference = valency_run.project.resources.lexicons().first()
    campaign = start_campaign(lead, valency_run, Cells(9, reference=reference))
    beside = answer_all(campaign, pair, ["--"])[0]
    entry = Entry("SUJ:VPinf,POBJ:PP[contre]", beside.lemma, "v")
    propose(pair[0], beside, entry, "")
    proposed = campaign.items.get(frame=entry.frame)
    answer(proposed, pair, "++")
    client, url = client_as(lead), reverse("gold_release", args=[campaign.id])
    assert [each.entry for each in client.get(url).context["preview"].without_sentence] == [entry]
    client.post(reverse("case_pin", args=[campaign.id, proposed.id]), {"keyword": 0})
    assert not client.get(url).context["preview"].without_sentence
    [row] = records(exported(client, release(lead, campaign), "lexicon", "csv"))
    assert (row["frame"], row["item_origin"], row["evidence_pinned"]) == (entry.frame, "proposed", "yes")


def test_frames_from_a_coarser_lexicon_leave_dv_plus_as_fine_as_its_reference():
    def present(frame):
        return SettledItem(
            frame, "garder", "v", "", "", "present", "unanimous", "", "", "", True, "", [], [], []
        )

    own = ["SUJ:NP,POBJ:PP[sur]", "SUJ:NP,ATS:AP"]
    covered = ["SUJ:NP,POBJ:PP", "SUJ:NP,ATB:XP"]
    new = ["SUJ:NP,OBJ:NP,POBJ:PP", "SUJ:NP,OBJ:NP,ATB:XP"]
    reference = Lexicon([Entry(frame, "garder", "v") for frame in own], "Table")
    entries = entries_from([present(frame) for frame in own + covered + new], VALENCY, reference)
    assert {each.frame: (each.change, each.rows) for each in entries} == {
        "SUJ:NP,POBJ:PP[sur]": ("", [0]),
        "SUJ:NP,ATS:AP": ("", [1]),
        "SUJ:NP,OBJ:NP,POBJ:PP": ("added", [4]),
        "SUJ:NP,OBJ:NP,ATO:XP": ("added", [5]),
    }
