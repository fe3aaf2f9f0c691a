from contextlib import suppress

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.adjudication.consensus import main_items, outcomes
from annotation.imports.entries import entries_of_table
from annotation.imports.importing import (
    confirm_import,
    discard_import,
    preview_import,
    start_campaign_from_table,
)
from annotation.imports.plan import ImportOptions
from annotation.models import Judgement, JudgementImport
from annotation.planning.campaigns import close, open_discussion
from annotation.planning.sampling import RandomGroups
from annotation.queue.turns import next_item, set_judging
from evaluation.agreement.figures import agreement_report
from evaluation.agreement.ratings import ratings
from evaluation.gold.release import release
from evaluation.reports.choosing import report_for
from lexapp.accounts.models import User
from lexapp.errors import InputError
from tests.annotation.answers import answer, answer_all, content, items_of, outcome_of, records
from tests.annotation.imports.tables import load, table, upload
from tests.api.scripts import Script
from tests.campaigns import start_campaign


def test_a_table_is_previewed_and_stored_only_when_confirmed(lead, campaign, annotator, client_as):
    first, second = items_of(campaign)[:2]
    text = table(["Annotator", "Guest"], (first, "Correct", "correct"), (second, "Polysemy error", "x"))
    text += b"\nNowhere;nichts;v;correct;correct"
    client = client_as(lead)
    url = client.post(
        reverse("judgement_import", args=[campaign.id]), {"table": SimpleUploadedFile("t.csv", text)}
    ).url
    page = client.get(url).text
    assert "Line 4: the campaign has no item “Nowhere nichts v”" in page
    assert "Add these judgements" not in page
    assert "Say which label “x” stands for" in client.post(url).text
    assert not Judgement.objects.exists()
    client.post(f"{url}?label:x=alignment")
    assert [outcome_of(item).state for item in (first, second)] == ["unanimous", "disputed"]
    guest = User.objects.get(name="Guest")
    assert (guest.is_active, guest.has_usable_password(), campaign.project.role_of(guest)) == (
        False,
        False,
        None,
    )
    assert set(second.judgements.values_list("annotator", "label")) == {
        (annotator.id, "polysemy"),
        (guest.id, "alignment"),
    }
    campaign.refresh_from_db()
    assert campaign.answer_count == 4
    assert next_item(annotator, campaign) not in (first, second)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_exported_judgements_import_again_unchanged(lead, campaign, pair, client_as, ending):
    items = answer_all(campaign, pair, ["cc", "cp", "aa", "pp", "a"])
    answer(items[0], pair, "c", comment="=sic\nso", unsure=True, corrected_lemma="anders")
    twin = start_campaign(lead, campaign.run, RandomGroups(6))
    open_discussion(lead, campaign)
    answer(items[1], pair, "p")
    client = client_as(lead)

    def export(each, ending="csv"):
        return client.get(reverse("agreement_download", args=[each.id]), {"format": ending})

    def standing(each):
        rows = [row for row in records(export(each)) if "yes" in (row["counted"], row["current"])]
        return sorted(
            sorted({**row, "time": "", "guidelines_version": "", "seen_in": ""}.items()) for row in rows
        )

    load(lead, twin, content(export(campaign, ending)), f"judgements.{ending}")
    assert standing(twin) == standing(campaign)
    assert agreement_report(ratings(lead, twin)).overall == agreement_report(ratings(lead, campaign)).overall
    assert [each[2:] for each in outcomes(main_items(twin))] == [
        each[2:] for each in outcomes(main_items(campaign))
    ]
    with pytest.raises(InputError, match="no judgement to add"):
        load(lead, twin, content(export(campaign)))


def test_an_answer_given_in_lexapp_is_never_replaced_nor_a_claim_taken(lead, campaign, pair):
    item = next_item(pair[1], campaign)
    answer(item, pair, "c")
    stored = upload(lead, campaign, table([pair[0].username, "Guest"], (item, "polysemy", "polysemy")))
    counts = preview_import(lead, stored, ImportOptions()).preview.counts
    assert counts == {"judgements to add": 1, "already answered here, and left so": 1}
    confirm_import(lead, stored, ImportOptions())
    assert sorted(item.seats.values_list("label", flat=True)) == ["", "correct", "polysemy"]
    assert next_item(pair[1], campaign) == item


def test_a_mended_table_changes_the_outcome_but_not_the_kappa(lead, campaign):
    first, second = items_of(campaign)[:2]
    load(lead, campaign, table("AB", (first, "correct", "polysemy"), (second, "correct", "correct")))
    assert (
        load(lead, campaign, table("AB", (first, "correct", "correct"), (second, "correct", "correct"))) == 1
    )
    assert outcome_of(first).label == "correct"
    assert agreement_report(ratings(lead, campaign)).overall.summary.observed.value == 0.5


def test_a_name_goes_to_the_chosen_member_and_never_to_an_outsider(lead, campaign, annotator, outsider):
    item = items_of(campaign)[0]
    text = table(["outsider", "AB"], (item, "correct", "correct"))
    with pytest.raises(InputError, match="no lead or annotator"):
        load(lead, campaign, text, people={"AB": outsider.id})
    with pytest.raises(InputError, match="Two of the table's names"):
        load(lead, campaign, text, people={"AB": annotator.id, "outsider": annotator.id})
    load(lead, campaign, text, people={"AB": annotator.id})
    assert {(str(each.annotator), each.annotator.is_active) for each in item.judgements.all()} == {
        ("annotator", True),
        ("outsider", False),
    }


def test_valency_frames_match_without_a_part_of_speech_and_with_spaces(lead, valency_run):
    valency_campaign = start_campaign(lead, valency_run)
    items = items_of(valency_campaign)
    rows = [f"{item.lemma}\t{item.frame.replace(',', ', ')}\tpresent\tPresent" for item in items]
    assert load(lead, valency_campaign, "\n".join(["verb\tframe\tA\tB", *rows]).encode()) == 2 * len(items)


def test_a_table_that_does_not_name_its_items_is_refused(lead, annotator, campaign):
    with pytest.raises(InputError, match=r"table\.csv: needs columns named “frame” and “lemma”"):
        load(lead, campaign, b"id,A,B\n1,correct,correct\n2,correct,polysemy")
    with pytest.raises(PermissionDenied):
        upload(annotator, campaign, b"")


def test_a_mangled_table_ends_in_a_preview_or_a_message(lead, campaign, pair, client_as):
    for item in items_of(campaign)[:3]:
        answer(item, pair, "cp", seconds=2)
    whole = content(client_as(lead).get(reverse("agreement_download", args=[campaign.id])))
    stored = upload(lead, start_campaign(lead, campaign.run, RandomGroups(6)), whole)
    assert preview_import(lead, stored, ImportOptions()).new == 6

    @settings(suppress_health_check=[HealthCheck.too_slow])
    @given(
        st.integers(0, len(whole)),
        st.integers(0, 30),
        st.binary(max_size=4) | st.sampled_from([b",", b"\n", b'"']),
    )
    def mangle(start, length, filling):
        stored.path.write_bytes(whole[:start] + filling + whole[start + length :])
        with suppress(InputError):
            assert preview_import(lead, stored, ImportOptions()).new <= 6

    mangle()


def test_a_discarded_table_leaves_no_file(lead, campaign, django_capture_on_commit_callbacks):
    stored = upload(lead, campaign, b"", "../table.csv")
    assert list(stored.folder.iterdir()) == [stored.path]
    with django_capture_on_commit_callbacks(execute=True):
        discard_import(lead, stored)
    assert not stored.folder.exists()


def test_the_preview_shows_no_label_to_a_lead_who_judges(lead, frame_run):
    campaign = start_campaign(lead, frame_run, lead_judges=True)
    stored = upload(lead, campaign, table("AB", (items_of(campaign)[0], "correct", "correct")))
    rows = preview_import(lead, stored, ImportOptions()).preview.rows
    assert [row[-2:] for row in rows] == [["hidden, since you judge", ""]] * 2


def test_seconds_may_have_a_decimal_comma_or_be_missing(lead, campaign):
    item = items_of(campaign)[0]
    rows = [
        f"{';'.join(item.entry)};{name};correct;{seconds}" for name, seconds in [("A", "2,5"), ("B", "NA")]
    ]
    load(lead, campaign, "\n".join(["frame;lemma;pos;annotator;label;seconds", *rows]).encode())
    assert {each.annotator.name: each.seconds for each in item.judgements.all()} == {"A": 2.5, "B": None}


def test_a_lead_who_saw_a_finished_item_imports_no_independent_label_on_it(lead, campaign, pair):
    finished, half_judged = items_of(campaign)[:2]
    answer(finished, pair, "cc")
    answer(half_judged, pair, "c")
    set_judging(lead, campaign, True)
    ratings(lead, campaign)
    load(lead, campaign, table(["lead"], (finished, "correct"), (half_judged, "correct")))
    own = Judgement.objects.filter(annotator=lead)
    assert dict(own.values_list("item", "independent")) == {finished.id: False, half_judged.id: True}


def test_more_rows_take_no_more_queries(lead, campaign):
    ratings(lead, campaign)
    items, counts = items_of(campaign), []
    for chosen in (items[:2], items[2:]):
        text = table(["lead", "second_annotator"], *((item, "correct", "polysemy") for item in chosen))
        with CaptureQueriesContext(connection) as queries:
            assert load(lead, campaign, text) == 2 * len(chosen)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_table_starts_a_campaign_on_its_own_items(lead, frame_run, client_as):
    first, second = frame_run.induction.entries()[:2]
    rows = [
        [first.frame.upper(), first.lemma, first.pos, "correct", "correct"],
        [*second, "correct", ""],
        [first.frame.lower(), "ungesehen", "v", "correct", "polysemy"],
    ]
    text = "\n".join(map(";".join, [["frame", "lemma", "pos", "One", "Other"], *rows])).encode()
    client, url = client_as(lead), reverse("table_campaign", args=[frame_run.project_id])
    assert "not count as a random sample" in client.get(url).text
    client.post(client.post(url, {"run": frame_run.id, "table": SimpleUploadedFile("t.csv", text)}).url)
    campaign = frame_run.campaigns.get()
    assert {each.entry: (each.state, each.candidate_row) for each in outcomes(main_items(campaign))} == {
        first: ("unanimous", 0),
        second: ("single", 1),
        (first.frame, "ungesehen", "v"): ("disputed", None),
    }
    assert "not a random sample" in client.get(campaign.get_absolute_url()).text
    gold = release(lead, campaign)
    assert "made elsewhere" in report_for(lead, campaign.project, frame_run.id, gold.resource_id).methods


def test_a_valency_table_may_give_the_slots_in_any_order(lead, valency_run):
    text = b"verb;frame;One;Other\nzozoter;OBJ:NP, SUJ:NP;present;present"
    stored = JudgementImport.objects.get(
        id=start_campaign_from_table(lead, valency_run, "t.csv", [text]).subject_id
    )
    assert confirm_import(lead, stored, ImportOptions()) == 2
    assert [item.entry for item in items_of(stored.campaign)] == [("SUJ:NP,OBJ:NP", "zozoter", "v")]


def test_a_bad_table_starts_no_campaign(lead, valency_run):
    with pytest.raises(InputError) as refusal:
        start_campaign_from_table(
            lead, valency_run, "t.csv", [b"lemma;frame;One\nvoir;SUJ:NP;present\nvoir;;present"]
        )
    assert refusal.value.line == 3
    assert not valency_run.campaigns.exists()


def test_a_mangled_table_gives_its_entries_or_a_message(valency_run, write):
    text = b"verb;frame;pos;One\nvoir;SUJ:NP,OBJ:NP;v;present\nzozoter;SUJ:NP,POBJ:PP[sur];v;missing\n"

    @given(st.integers(0, len(text)), st.integers(0, 8), st.binary(max_size=4))
    def read(start, length, noise):
        path = write("mangled.csv", text[:start] + noise + text[start + length :])
        with suppress(InputError):
            assert all(entry.frame and entry.lemma for entry in entries_of_table(path, valency_run))

    read()


@pytest.mark.parametrize("heading", ["label", "Urteil", "My judgement", "correct?", "Correct", "status", ""])
def test_a_sheet_that_names_nobody_asks_whose_it_is(lead, campaign, annotator, heading):
    items = items_of(campaign)[:2]
    one, other = (table([heading], *((item, label) for item in items)) for label in ("correct", "polysemy"))
    found = preview_import(lead, upload(lead, campaign, one), ImportOptions())
    [column] = found.unnamed
    assert not found.ready
    with pytest.raises(InputError, match="Say whose labels"):
        load(lead, campaign, one, people={column: 0})
    load(lead, campaign, one, names={column: "Ann"})
    load(lead, campaign, other, people={column: annotator.id})
    assert {str(each.annotator): each.label for each in items[0].judgements.all()} == {
        "Ann": "correct",
        "annotator": "polysemy",
    }


def test_a_heading_that_comes_again_on_the_same_items_replaces_nothing_unasked(lead, campaign):
    item = items_of(campaign)[0]
    load(lead, campaign, table(["Einschätzung"], (item, "correct")))
    again = upload(lead, campaign, table(["Einschätzung"], (item, "polysemy")))
    assert preview_import(lead, again, ImportOptions()).unnamed == ["Einschätzung"]
    same = preview_import(lead, again, ImportOptions(people={"Einschätzung": 0}))
    assert (same.ready, same.changes) == (True, {"Einschätzung": 1})


@pytest.mark.parametrize(
    ("columns", "cells", "expected"),
    [
        (["Ann", "comment"], ["correct", "rare"], {"Ann": "rare"}),
        (["Ann", "Bo", "notes Bo"], ["correct", "correct", "rare"], {"Ann": "", "Bo": "rare"}),
        (["who", "label", "comment", "notes"], ["Ann", "correct", "rare", "old"], {"Ann": "rare\nold"}),
    ],
)
def test_a_sheets_comments_are_kept(lead, campaign, columns, cells, expected):
    item = items_of(campaign)[0]
    load(lead, campaign, table(columns, (item, *cells)))
    assert {str(each.annotator): each.comment for each in item.judgements.all()} == expected


def test_any_value_can_be_no_answer_and_a_gap_can_be_a_label(lead, campaign):
    first, second, third = items_of(campaign)[:3]
    text = table("AB", (first, "correct", "?"), (second, "polysemy", "NA"), (third, "correct", "correct"))
    found = preview_import(lead, upload(lead, campaign, text), ImportOptions())
    assert (found.labels["?"], found.labels["NA"], found.ready) == ("", "no_answer", False)
    load(lead, campaign, text, labels={"?": "no_answer", "NA": "alignment"})
    assert [item.judgements.count() for item in (first, second)] == [1, 2]


def test_counts_of_votes_are_not_imported_as_people(lead, campaign):
    text = table(["correct", "polysemy"], *((item, "2", "0") for item in items_of(campaign)[:5]))
    with pytest.raises(InputError, match="counts votes"):
        load(lead, campaign, text.replace(b"2;0", b"1;1", 1))


def test_a_closed_campaign_offers_no_import(lead, campaign, client_as):
    waiting = upload(lead, campaign, table("AB", (items_of(campaign)[0], "correct", "correct")))
    close(lead, campaign)
    client = client_as(lead)
    assert 'type="file"' not in client.get(reverse("judgement_import", args=[campaign.id])).text
    page = client.get(reverse("judgement_import_preview", args=[campaign.id, waiting.id])).text
    assert ("campaign is closed" in page, "Add these judgements" in page) == (True, False)
    with pytest.raises(InputError, match="closed"):
        upload(lead, campaign, b"")


def test_the_api_asks_in_its_own_terms_and_withdraws(lead, campaign):
    api, imports = Script(lead), f"campaigns/{campaign.id}/imports/"
    text = table(["label", "genre"], *((item, "correct", "news") for item in items_of(campaign)[:2]))
    url = f"{imports}{api.upload(imports, table=SimpleUploadedFile('t.csv', text))['id']}/"
    assert "leave it out (`ignore`)" in api.post(f"{url}preview/", 400)["detail"]
    found = api.post(f"{url}preview/", ignore=["genre"])
    assert (found["annotator_columns"], found["unnamed"], found["ready"]) == (["label"], ["label"], False)
    assert api.post(f"{url}confirm/", ignore=["genre"], names={"label": "Ann"})["stored"] == 2
    assert api.post(f"{url}withdraw/")["withdrawn"]
    assert api.rows(f"campaigns/{campaign.id}/judgements/") == []


def test_the_first_free_seat_is_taken_in_whatever_order_the_rows_lie(lead, campaign):
    item = items_of(campaign)[0]
    item.seats.filter(number=0).update(number=2)
    item.seats.filter(number=1).update(number=0)
    load(lead, campaign, table("A", (item, "correct")))
    assert list(item.seats.order_by("number").values_list("label", flat=True)) == ["correct", ""]
