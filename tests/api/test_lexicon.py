from tests.entries.rounds import PLEDGE, PROMISE, entry_of, play


def test_a_script_can_do_all_that_the_pages_can(api, lead, annotator, frame_run):
    lexicon = f"projects/{play(lead, annotator, frame_run).project_id}/lexicon"
    address, pledge = f"entries/{entry_of(frame_run, PROMISE).id}/", entry_of(frame_run, PLEDGE).id
    entry = api.get(address)
    assert (entry["translations"][0], entry["examples"][0]["automatic"]) == ("promise.v", True)
    assert 0 < entry["frequency"] <= entry["word_uses"]
    assert api.patch(address, revision=entry["revision"], definition="one")["definition"] == "one"
    assert "“one”" in api.patch(address, 409, revision=entry["revision"], definition="two")["detail"]

    line = api.rows(f"runs/{entry['run']}/concordance/", **PROMISE._asdict())[-1]
    example = f"{address}examples/{entry['run']}/{line['keyword']}/"
    assert [(each["text"], each["automatic"]) for each in api.put(example)["examples"]] == [
        (line["text"], False)
    ]
    assert api.delete(example)["examples"] == entry["examples"]

    added = api.post(f"{lexicon}/", frame="Commitment", lemma="sein Wort geben", pos="v", note="formal")
    assert [each["id"] for each in api.rows(f"{lexicon}/", search="wor")] == [added["id"]]
    assert [
        each["id"] for each in api.post(f"entries/{added['id']}/merge/", into=entry["id"])["variants"]
    ] == [added["id"]]
    assert api.post(f"entries/{added['id']}/restore/")["status"] == "accepted"
    assert api.post(f"entries/{pledge}/retire/", comment="rare")["history"][0]["comment"] == "rare"

    play(lead, annotator, frame_run)
    [conflict] = api.rows(f"{lexicon}/", show="conflicts")
    assert (
        api.post(f"entries/{pledge}/settle/", conflict=conflict["conflict"], take_verdict=True)["status"]
        == "accepted"
    )
    assert api.get(f"{lexicon}/growth/")["entries"] == api.get(f"{lexicon}/")["count"]
    assert "promise.v" in api.get(f"{lexicon}/frame/", frame="Commitment")["units"]
    waiting = sum(each["waiting"] for each in api.rows(f"{lexicon}/coverage/")[:10])
    assert api.post(f"{lexicon}/harvest/")["item_count"] == waiting
