import json

from tests.api.scripts import Script


def test_disagreements_are_decided_and_released(api, judged):
    campaign, kind = f"campaigns/{judged.id}/", judged.project.kind
    accepting, rejecting = kind.label_ids[:2]
    disputes = api.rows(f"{campaign}cases/")
    report = api.get(f"{campaign}agreement/")
    split = api.rows(f"{campaign}agreement/items/", first_label=accepting, second_label=rejecting)
    [[_, one_way, *_], [other_way, *_], *_] = report["pairs"][0]["confusion"]
    assert len(split) == one_way + other_way > 0
    assert api.post(f"{campaign}settle/", accept="majorities") == {"settled": 0, "left": len(disputes)}
    assert len(api.get(f"{campaign}release/")["unsettled"]) == len(disputes)
    first = api.post(f"{campaign}release/")

    for case in disputes:
        decided = api.post(f"{campaign}cases/{case['item']}/decide/", label=accepting, cause="slip")
        assert (decided["state"], decided["votes"]) == ("decided", case["votes"])
    api.post(f"{campaign}cases/{case['item']}/decide/", label=accepting, correction={"lemma": "corrigé"})
    assert api.rows(f"{campaign}cases/") == []
    draft = api.get(f"{campaign}release/")
    assert [each["corrected"]["lemma"] for each in draft["corrected"]] == ["corrigé"]
    api.post(f"{campaign}cases/{case['item']}/evidence/", keyword=3)
    second = api.post(f"{campaign}release/", note="All decided.")

    assert api.rows(f"projects/{judged.project_id}/gold/") == [second, first]
    gold = f"gold/{second['id']}/"
    assert len(api.get(f"{gold}against/{first['id']}/")["added"]) == len(disputes)
    entries = api.rows(f"{gold}entries/")
    [corrected] = [each for each in entries if each["lemma"] == "corrigé"]
    assert [line["pinned"] for line in corrected["items"][0]["evidence"]] == [True]
    assert len(entries) == api.get(gold)["summary"]["sizes"]["accepted"] == draft["accepted"]
    assert api.get(f"{gold}entries/", page=2, page_size=2)["results"] == entries[2:4]
    assert [row["lemma"] for row in json.loads(api.get(f"{gold}lexicon.json"))] == [
        each["lemma"] for each in entries
    ]
    api.get(f"{gold}framenet.zip", 200 if judged.run.framenet else 404)


def test_every_exhibit_of_a_report_is_served(api, gold, viewer):
    script, address = Script(viewer), f"projects/{gold.project_id}/report/"
    report = script.get(address)
    assert report["against"] == gold.resource_id
    names = [name for section in report["sections"] for name in section["exhibits"]]
    exhibits = {name: script.get(f"{address}{name}/") for name in names}
    assert {"table", "figure"} <= {each["type"] for each in exhibits.values()}
    name, row = names[0], exhibits[names[0]]["rows"][0]
    listed = script.rows(f"{address}{name}/entries/", row=row["id"], listing="true_positives")
    assert len(listed) == row["values"]["true_positives"] > 0
    assert b"tabular" in script.get(f"{address}{name}.tex")
    assert "cannot be saved" in script.get(f"{address}{name}.pdf", 400)["detail"]
    script.post(f"projects/{gold.project_id}/follow-up/", 403)
    following = api.post(f"projects/{gold.project_id}/follow-up/", 200 if report["unjudged"] else 400)
    assert following.get("item_count", 0) == report["unjudged"]


def test_a_lead_maps_a_frame_name(api, frame_run):
    address = f"projects/{frame_run.project_id}/frame-names/"
    api.post(address, 400, frames={"Geben": "No_such_frame"})
    api.post(address, frames={"Geben": "Giving"})
    assert [(each["name"], each["frame"]) for each in api.rows(address) if each["by_lead"]] == [
        ("Geben", "Giving")
    ]
