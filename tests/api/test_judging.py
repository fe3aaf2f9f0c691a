import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.models import Campaign, Judgement
from tests.api.scripts import Script
from tests.campaigns import judge, start_campaign


@pytest.fixture
def ann(annotator):
    return Script(annotator)


@pytest.fixture
def campaign(frame_campaign):
    return f"campaigns/{frame_campaign.id}/"


def next_item(script, campaign):
    return f"{campaign}items/{script.post(f'{campaign}next/')['item']['id']}/"


def test_a_campaign_holds_what_its_preview_said(api, run):
    campaigns = f"projects/{run.project_id}/campaigns/"
    reference = run.project.resources.lexicons().first().id
    sample = {
        "frames": {"design": "bands", "per_band": 1},
        "valency": {"design": "cells", "reference": reference},
    }
    plan = {"name": "Trial", "run": run.id, "sample": sample[run.project.kind_id], "judges": 3, "seed": 7}
    draft = api.post(f"{campaigns}preview/", **plan)
    assert not Campaign.objects.exists()
    made = api.post(campaigns, **plan)
    assert made["seat_count"] == draft["judgement_count"] == 3 * sum(draft["groups"].values()) > 0
    address = f"campaigns/{made['id']}/"
    assert api.get(f"{address}progress/")["sampling"].items() >= plan["sample"].items()
    assert api.put(address, name="Other")["name"] == "Other"
    assert (
        "no use for `verbs`"
        in api.post(campaigns, 400, **plan | {"sample": {"design": "random", "verbs": 3}})["detail"]
    )
    api.delete(address)
    assert api.rows(campaigns) == []


def test_an_answer_sent_twice_is_stored_once_and_replaces_none_unseen(api, ann, campaign):
    item, key = next_item(ann, campaign), str(uuid.uuid4())
    assert next_item(ann, campaign) == item
    first = ann.post(f"{item}answer/", label="correct", key=key)
    ann.post(f"{item}answer/", 409, label="polysemy", replaces=0)
    second = ann.post(f"{item}answer/", label="polysemy", replaces=first["id"], comment="on second thoughts")
    assert ann.post(f"{item}answer/", label="correct", key=key) == first
    assert Judgement.objects.count() == 2
    assert ann.rows(f"{campaign}answers/", search="thoughts") == [second] == [ann.get(item)["answer"]]
    assert [each["id"] for each in api.rows(f"{campaign}judgements/", after=first["id"])] == [second["id"]]
    assert next_item(ann, campaign) != item

    ann.post(f"{item}answer/", 400, label="present")
    assert api.post(f"{campaign}step/", step="close")["state"] == "closed"
    assert "closed" in ann.post(f"{item}answer/", 400, label="correct")["detail"]


def test_an_annotator_pins_skips_and_retakes(ann, campaign):
    item = next_item(ann, campaign)
    ann.put(f"{item}pins/3/")
    ann.put(f"{item}pins/5/")
    ann.delete(f"{item}pins/3/")
    assert ann.get(item)["pins"] == [5]
    ann.post(f"{item}skip/", comment="unclear")
    while ann.post(f"{campaign}next/")["item"]:
        ann.post(f"{next_item(ann, campaign)}answer/", label="correct")
    ann.post(f"{campaign}retake/")
    assert next_item(ann, campaign) == item


def test_a_proposal_joins_the_frame_or_verb_of_its_neighbour(lead, ann, run):
    campaign = f"campaigns/{start_campaign(lead, run).id}/"
    beside = ann.post(f"{campaign}next/")["item"]
    entry = {"frames": {"lemma": "erfinden", "pos": "v"}, "valency": {"frame": "SUJ:NP,POBJ:PP[contre]"}}
    given = entry[run.project.kind_id]
    proposed = ann.post(f"{campaign}items/{beside['id']}/propose/", **given)
    del beside["unlinked"]
    assert proposed == beside | given | {"id": proposed["id"], "added": True, "note": "Added."}
    again = ann.post(f"{campaign}items/{beside['id']}/propose/", comment="An example", **given)
    assert (again["id"], again["added"]) == (proposed["id"], False)
    ann.post(f"{campaign}items/{proposed['id']}/withdraw/")
    [own] = ann.rows(f"{campaign}answers/")
    assert (own["item"]["round"], own["comment"], own["counted"]) == ("withdrawn", "An example", False)


def test_an_answer_says_whether_it_counts_and_a_skip_does_not_undo_it(api, ann, lead, frame_run):
    campaign = f"campaigns/{start_campaign(lead, frame_run, pilot_items=2).id}/"
    item = next_item(ann, campaign)
    assert ann.post(f"{item}answer/", label="correct").items() >= {"counted": True, "note": ""}.items()
    assert "stands" in ann.post(f"{item}skip/", 400)["detail"]
    item = next_item(ann, campaign)
    api.post(f"{campaign}step/", step="start_main_round")
    late = ann.post(f"{item}answer/", label="correct")
    assert (late["counted"], late["note"]) == (False, "The pilot has ended.")


def test_practice_tells_the_right_answer_only_afterwards(api, ann, lead, frame_run):
    campaign = f"campaigns/{start_campaign(lead, frame_run, practice_items=1).id}/"
    api.post(f"{next_item(api, campaign)}answer/", label="polysemy", comment="Another sense.")
    item = next_item(ann, campaign)
    assert ann.get(item)["feedback"] is None
    ann.post(f"{item}answer/", label="correct")
    assert ann.get(item)["feedback"] == {"expected_label": "polysemy", "explanation": "Another sense."}


def test_new_guidelines_can_send_answers_back(api, ann, campaign):
    item = next_item(ann, campaign)
    ann.post(f"{item}answer/", label="correct")
    api.post(f"{campaign}guidelines/", text="Be strict.", replaces=1)
    api.post(f"{campaign}guidelines/", 400, text="Be lenient.", replaces=1)
    assert ann.rows(f"{campaign}guidelines/")[0]["text"] == "Be strict."
    api.post(f"{campaign}judge-again/", labels=["correct"])
    assert next_item(ann, campaign) == item


def test_an_answer_is_stored_under_the_guidelines_that_were_seen(api, ann, campaign):
    def stored_version(**named):
        return ann.post(f"{next_item(ann, campaign)}answer/", label="correct", **named)["guidelines_version"]

    assert stored_version() is None
    ann.rows(f"{campaign}guidelines/")
    api.post(f"{campaign}guidelines/", text="Be strict.")
    assert ann.post(f"{campaign}next/").items() >= {"guidelines_version": 2, "guidelines_seen": 1}.items()
    assert [stored_version(), stored_version(guidelines_version=2), stored_version()] == [1, 2, 2]


def test_an_annotator_is_blind_until_the_discussion(
    api, ann, campaign, frame_campaign, annotator, second_annotator
):
    judge(second_annotator, frame_campaign, "alignment")
    [item] = judge(annotator, frame_campaign, "correct", limit=1)
    assert set(ann.post(f"{campaign}next/")["item"]) == {"id", "frame", "lemma", "pos", "round", "unlinked"}
    assert ann.rows(f"{campaign}cases/") == ann.rows(f"{campaign}cases/", show="waiting") == []
    ann.get(f"{campaign}cases/{item.id}/", 404)
    ann.post(f"{campaign}cases/{item.id}/remarks/", 404, text="?")
    for address in (
        "judgements/",
        "judgements.csv",
        "agreement/",
        "agreement/items.csv",
        "progress/",
        "release/",
    ):
        ann.get(campaign + address, 403)

    api.post(f"{campaign}step/", step="open_discussion")
    api.put(f"{campaign}discussion/", names_hidden=True)
    [case] = ann.rows(f"{campaign}cases/")
    assert {vote["name"]: vote["label"] for vote in case["votes"]} == {
        "Person 1": "alignment",
        "You": "correct",
    }
    assert ann.post(f"{campaign}cases/{item.id}/remarks/", text="Why?")["thread"][0]["text"] == "Why?"


def test_a_lead_who_judges_sees_a_label_only_after_their_own(api, campaign, frame_campaign, annotator, lead):
    api.put(f"{campaign}judging/", judges=True)
    assert api.client.put(f"/api/{campaign}judging/").status_code == 400
    judge(annotator, frame_campaign, "alignment")
    assert api.rows(f"{campaign}judgements/") == []
    assert b"alignment" not in api.get(f"{campaign}judgements.csv")
    api.post(f"{next_item(api, campaign)}answer/", label="correct")
    assert [each["label"] for each in api.rows(f"{campaign}judgements/")] == ["alignment", "correct"]

    assert not frame_campaign.run.visits.exists()
    api.get(f"runs/{frame_campaign.run_id}/candidates/")
    assert frame_campaign.run.visits.get().user == lead


def test_imported_judgements_count_once_they_are_confirmed(api, campaign, frame_campaign, annotator):
    rows = [f"{item.frame},{item.lemma},{item.pos},ok,correct" for item in frame_campaign.items.all()[:5]]
    table = SimpleUploadedFile("sheet.csv", "\n".join(["frame,lemma,pos,Ada,Ben", *rows]).encode())
    upload = f"{campaign}imports/{api.upload(f'{campaign}imports/', table=table)['id']}/"
    assert not api.post(f"{upload}preview/", annotators=["Ada", "Ben"])["ready"]
    reading = {"annotators": ["Ada", "Ben"], "labels": {"ok": "correct"}, "people": {"Ada": annotator.id}}
    assert api.post(f"{upload}preview/", **reading)["ready"]
    assert not Judgement.objects.exists()
    assert api.post(f"{upload}confirm/", **reading)["stored"] == 10
    assert len(api.rows(f"{campaign}judgements/", annotator=annotator.id)) == 5
    api.delete(upload, 400)
    assert [each["stored"] for each in api.rows(f"{campaign}imports/")] == [10]
