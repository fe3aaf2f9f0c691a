import pytest

from annotation.lexicon_sight import lexicon_sight
from annotation.planning.campaigns import open_discussion
from annotation.planning.sampling import Chosen
from annotation.queue.judging import Answer, submit
from lexapp.entries.editing import edit_entry
from lexapp.entries.editions import publish
from tests.api.scripts import Script
from tests.campaigns import judge, start_campaign
from tests.entries.rounds import PLEDGE, PROMISE, entry_of, play


@pytest.fixture
def gold(lead, annotator, frame_run):
    return play(lead, annotator, frame_run, {"versprechen": Answer("correct", comment="a private doubt")})


def again(lead, run, **settings):
    return start_campaign(lead, run, Chosen(["Commitment"]), afresh=True, **settings)


def addresses(entry):
    lexicon = f"/projects/{entry.project_id}/lexicon"
    return [
        *(f"{lexicon}/?q=vers", f"{lexicon}/word/?lemma=versprechen", f"{lexicon}/frame/?name=Commitment"),
        *(f"{lexicon}.tsv", f"/projects/{entry.project_id}/lookup/?lemma=versprach", f"/entries/{entry.id}/"),
    ]


def shows(client, address, entry):
    text = client.get(address).getvalue().decode()
    return f"/entries/{entry.id}/" in text or f"\n{entry.id}\t" in text or f"<dd>{entry.id}</dd>" in text


def test_an_entry_is_withheld_until_its_item_is_answered(gold, lead, second_annotator, frame_run, client_as):
    entry, client, campaign = (
        entry_of(frame_run, PROMISE),
        client_as(second_annotator),
        again(lead, frame_run),
    )
    assert not any(shows(client, address, entry) for address in addresses(entry))
    Script(second_annotator).get(f"entries/{entry.id}/", 404)
    assert submit(second_annotator, campaign.items.get(**PROMISE._asdict()), Answer("correct")).independent
    assert all(shows(client, address, entry) for address in addresses(entry))


@pytest.mark.parametrize("page", range(6))
def test_what_was_seen_counts_against_independence(gold, lead, second_annotator, frame_run, client_as, page):
    client_as(second_annotator).get(addresses(entry_of(frame_run, PROMISE))[page]).getvalue()
    campaign = start_campaign(lead, frame_run, Chosen(["Commitment", "Request"]), afresh=True)
    judge(second_annotator, campaign)
    places = {
        seat.item.entry: seat.latest.seen_in for seat in campaign.seats.filter(annotator=second_annotator)
    }
    assert places[PROMISE] == "the lexicon"
    assert {place for entry, place in places.items() if entry.frame == "Request"} == {""}


def test_a_corrected_entry_gives_its_old_form_away(gold, lead, pair, frame_run):
    entry = entry_of(frame_run, PLEDGE)
    edit_entry(lead, entry, entry.revision, lemma="fest zusagen")
    Script(pair[0]).rows(f"projects/{gold.project_id}/lexicon/", search="fest")
    item = again(lead, frame_run).items.get(**PLEDGE._asdict())
    assert entry not in lexicon_sight(pair[1], gold.project_id).entries
    assert [submit(person, item, Answer("correct")).independent for person in pair] == [False, True]


def test_annotators_see_who_said_what_only_after_the_discussion(gold, lead, second_annotator, frame_run):
    def voices(user):
        return Script(user).get(f"entries/{entry_of(frame_run, PROMISE).id}/")["history"][0]["voices"]

    assert [(each["name"], each["comment"]) for each in voices(lead)] == [("annotator", "a private doubt")]
    assert voices(second_annotator) == []
    open_discussion(lead, gold.campaign)
    assert voices(second_annotator) == voices(lead)


def test_a_lead_who_judges_gets_no_standing_and_no_download_with_a_gap(gold, lead, frame_run):
    edition, api = publish(lead, gold.project, "T", ["A"], "MIT", "1"), Script(lead)

    def standings():
        return {row["standing"] for row in api.rows(f"runs/{frame_run.id}/candidates/", frame="Commitment")}

    assert "accepted" in standings()
    again(lead, frame_run, lead_judges=True)
    assert standings() == {None}
    assert api.rows(f"editions/{edition.id}/changes/") == []
    for address in (f"projects/{gold.project_id}/lexicon.tsv", f"editions/{edition.id}/site.zip"):
        assert "may still judge" in api.get(address, 400)["detail"]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("VERSPRECHEN", "Versprechen"),
        ("sich  verp", "sich verpflichten"),
        ("zúsagen", "zusagen"),
        ("%", None),
        ("sprechen", None),
    ],
)
def test_search_takes_the_start_of_any_word(gold, lead, typed, first):
    found = lexicon_sight(lead, gold.project_id).listed(search=typed).first()
    assert (found and found.lemma) == first
