import json
import re
from collections import Counter
from datetime import UTC, datetime
from html import unescape

import pytest
from django.urls import reverse
from sklearn.metrics import cohen_kappa_score

from annotation.adjudication.decisions import decide
from annotation.models import Item, ItemOrigin, Judgement
from annotation.planning.campaigns import open_discussion, start_main_round
from annotation.planning.sampling import Bands, RandomGroups
from annotation.queue.judging import Answer, submit
from evaluation.agreement.figures import agreement_report
from evaluation.agreement.ratings import ratings
from lexapp.accounts.models import User
from lexapp.projects.access import scored_run_for
from tests.annotation.answers import answer, answer_all, content, items_of, records
from tests.campaigns import judge, start_campaign

PATTERNS = ["cc", "pp", "cp", "cc", "aa", "pa", "ac"]


def report(user, campaign, round="main"):
    return agreement_report(ratings(user, campaign, round))


def download(client, campaign, **query):
    return client.get(reverse("agreement_download", args=[campaign.id]), query)


def test_the_figures_are_those_of_the_labels_given(lead, campaign, pair):
    items = answer_all(campaign, pair, PATTERNS)
    given = [PATTERNS[number % len(PATTERNS)] for number in range(len(items))]
    found, cells = report(lead, campaign), Counter(given)
    first, second = zip(*given, strict=True)
    assert found.overall.cohen_kappa.value == pytest.approx(cohen_kappa_score(first, second))
    assert found.accepted_or_not.cohen_kappa.value == pytest.approx(
        cohen_kappa_score([each == "c" for each in first], [each == "c" for each in second])
    )
    assert found.pairs[0].confusion == [[cells[row + column] for column in "cpa"] for row in "cpa"]
    assert {part.name: part.summary.items for part in found.by_group} == Counter(item.group for item in items)
    assert found.annotators[0].label_shares["correct"] == first.count("c") / len(items)
    assert found.annotators[0].median_seconds == 5


@pytest.mark.parametrize("patterns", [[""], ["c"], ["cc"]])
def test_without_shared_items_or_a_second_label_kappa_is_undefined(lead, campaign, pair, client_as, patterns):
    answer_all(campaign, pair, patterns)
    response = client_as(lead).get(reverse("agreement", args=[campaign.id]))
    kappa = response.context["report"].overall.cohen_kappa
    assert kappa.value is None
    assert f"undefined <small>{kappa.reason}" in response.text


def test_discussion_and_decisions_change_no_figure(lead, campaign, pair):
    items = answer_all(campaign, pair, PATTERNS)
    before = report(lead, campaign)
    open_discussion(lead, campaign)
    answer_all(campaign, pair, ["cc"])
    decide(lead, items[2], "alignment")
    assert report(lead, campaign) == before


def test_the_pilot_and_proposed_items_stay_out(lead, frame_run, pair, client_as):
    campaign = start_campaign(lead, frame_run, pilot_items=3)
    judge(pair[0], campaign, "correct")
    judge(pair[1], campaign, "polysemy")
    start_main_round(lead, campaign)
    items = answer_all(campaign, pair, ["cc", "pp"])
    Item.objects.filter(id=items[0].id).update(origin=ItemOrigin.PROPOSED)
    main, pilot = (report(lead, campaign, round).overall.summary for round in ("main", "pilot"))
    assert (main.items, main.observed.value, pilot.items, pilot.observed.value) == (len(items) - 1, 1, 3, 0)
    rows = records(download(client_as(lead), campaign, table="items"))
    assert Counter((row["counted"], row["note"]) for row in rows) == {
        ("yes", ""): len(items) - 1,
        ("no", "proposed by an annotator"): 1,
    }
    assert (
        sum(row["counted"] == "yes" for row in records(download(client_as(lead), campaign)))
        == main.judgements
    )


@pytest.mark.parametrize(
    ("table", "ending"), [("judgements", "csv"), ("judgements", "xlsx"), ("items", "tsv")]
)
def test_the_command_gives_the_figures_of_the_page(
    lead, campaign, pair, client_as, command, write, table, ending
):
    User.objects.filter(id__in=[each.id for each in pair]).update(name="Namesake")
    for item in items_of(campaign):
        for label, unsure in [("alignment", True), ("alignment", False)]:
            submit(pair[0], item, Answer(label, unsure, comment='=1+1\n"so"'))
    answer_all(campaign, pair, [*PATTERNS, "p"])
    open_discussion(lead, campaign)
    answer_all(campaign, pair, ["cc"])
    exported = write(
        f"table.{ending}", content(download(client_as(lead), campaign, table=table, format=ending))
    )
    printed = json.loads(command("agreement", exported, "--json").stdout)
    overall = client_as(lead).get(reverse("agreement", args=[campaign.id])).context["report"].overall
    assert printed["items"] == overall.summary.items
    for name in ("observed", "cohen_kappa", "fleiss_kappa", "krippendorff_alpha"):
        shown = overall.cohen_kappa if name == "cohen_kappa" else getattr(overall.summary, name)
        assert [printed[name], *printed["intervals"][name]] == [shown.value, shown.low, shown.high]


def test_the_export_keeps_every_answer_and_can_leave_out_the_names(lead, campaign, pair, client_as):
    item = items_of(campaign)[0]
    answer(item, pair[::-1], "pc", comment="=SUM(A1)")
    answer(item, pair, "a")
    rows = records(download(client_as(lead), campaign, anonymised="on"))
    assert [(row["annotator"], row["label"], row["counted"], row["comment"]) for row in rows] == [
        ("annotator 1", "polysemy", "yes", "'=SUM(A1)"),
        ("annotator 2", "correct", "no", "'=SUM(A1)"),
        ("annotator 2", "alignment", "yes", ""),
    ]
    assert b"second_annotator" not in content(
        download(client_as(lead), campaign, table="items", anonymised="on")
    )


def test_every_linked_number_opens_that_many_items(lead, frame_run, pair, client_as):
    campaign = start_campaign(lead, frame_run, Bands(1), lead_judges=True)
    people = [lead, *pair, lead]
    for number, item in enumerate(items_of(campaign)):
        answer(item, people[number % 3 :], PATTERNS[number % len(PATTERNS)])
    client, url = client_as(lead), reverse("agreement", args=[campaign.id])
    pages = client.get(url).text + client.get(url, {"pair": f"{pair[0].id}-{pair[1].id}"}).text
    links = set(re.findall(r'href="([^"]*/items/[^"]*)">(\d+)<', pages))
    assert len(links) > 15
    for link, count in links:
        assert client.get(unescape(link)).context["page"].paginator.count == int(count), link


@pytest.mark.parametrize(
    ("second_day", "expected"),
    [(5, ("day", ["2026-03-04", "2026-03-05"])), (31, ("week", ["2026-03-02", "2026-03-30"]))],
)
def test_time_is_cut_into_days_or_weeks(lead, campaign, pair, second_day, expected):
    items = answer_all(campaign, pair, PATTERNS)
    Judgement.objects.update(created=datetime(2026, 3, 4, 12, tzinfo=UTC))
    items[0].judgements.filter(annotator=pair[1]).update(created=datetime(2026, 3, second_day, tzinfo=UTC))
    found = report(lead, campaign)
    assert (found.period, [part.name for part in found.by_period]) == expected
    assert [part.summary.items for part in found.by_period] == [len(items) - 1, 1]


@pytest.mark.parametrize("looked_first", [True, False])
def test_agreement_is_also_shown_without_a_lead_who_had_seen_the_scores(lead, frame_run, pair, looked_first):
    campaign = start_campaign(lead, frame_run, RandomGroups(2), judges=3, lead_judges=True)
    if looked_first:
        scored_run_for(lead, frame_run.id)
    answer_all(campaign, [*pair, lead], ["ccp", "ppc"])
    scored_run_for(lead, frame_run.id)
    found = report(lead, campaign)
    assert found.overall.summary.observed.value == pytest.approx(1 / 3)
    assert (found.without_visitors and found.without_visitors.cohen_kappa.value) == (
        1 if looked_first else None
    )


def test_a_lead_who_judges_gets_no_label_of_an_item_that_awaits_them(lead, frame_run, pair, client_as):
    campaign = start_campaign(lead, frame_run, judges=3, lead_judges=True)
    items = answer_all(campaign, pair, ["cp"])
    answer(items[0], [lead], "c")
    assert report(lead, campaign).overall.summary.items == 1
    for table in ("items", "judgements"):
        assert {row["lemma"] for row in records(download(client_as(lead), campaign, table=table))} == {
            items[0].lemma
        }


@pytest.mark.parametrize("name", ["agreement", "agreement_items", "agreement_download"])
def test_annotators_and_outsiders_get_no_figures(campaign, annotator, viewer, outsider, client_as, name):
    url = reverse(name, args=[campaign.id])
    assert [client_as(each).get(url).status_code for each in (viewer, annotator, outsider)] == [200, 403, 404]


def test_the_dashboard_is_sent_again_only_after_a_new_judgement(lead, campaign, pair, client_as):
    client, url = client_as(lead), reverse("agreement", args=[campaign.id])
    since = {"Last-Judgement": str(client.get(url).context["stamp"])}
    assert client.get(url, headers=since).status_code == 204
    answer(items_of(campaign)[0], pair, "c")
    assert client.get(url, headers=since).status_code == 200


@pytest.mark.parametrize("name", ["agreement", "agreement_items", "adjudication"])
def test_odd_queries_do_no_harm(lead, campaign, pair, client_as, name):
    answer(items_of(campaign)[0], pair, "cp")
    fields = [
        "round",
        "sort",
        "page",
        "pair",
        "show",
        "q",
        "first",
        "first_label",
        "group",
        "period",
        "blind",
    ]
    client, url = client_as(lead), reverse(name, args=[campaign.id])
    for value in ["-", "\0", "9" * 30]:
        assert client.get(url, dict.fromkeys(fields, value)).status_code in (200, 400)


@pytest.mark.django_db(transaction=True)
def test_an_open_dashboard_updates_itself(lead, campaign, pair, page_as):
    page = page_as(lead)
    page.clock.install()
    page.goto(reverse("agreement", args=[campaign.id]))
    assert not page.locator(".matrix").count()
    answer(items_of(campaign)[0], pair, "cp")
    page.clock.run_for(11_000)
    assert page.locator(".matrix a").inner_text() == "1"


def test_a_dominant_label_is_named_as_the_cause_of_a_low_kappa(lead, campaign, pair, client_as):
    items = answer_all(campaign, pair, ["cp", *["cc"] * 999])
    why = report(lead, campaign).overall.why_low
    assert f"{2 * len(items) - 1} of {2 * len(items)} judgements are “Correct”" in why
    assert why in client_as(lead).get(reverse("agreement", args=[campaign.id])).text
    answer_all(campaign, pair, PATTERNS)
    assert report(lead, campaign).overall.why_low is None


@pytest.mark.django_db(transaction=True)
def test_a_cell_of_three_annotators_gives_its_pairs_and_its_items(lead, frame_run, pair, page_as):
    campaign = start_campaign(lead, frame_run, judges=3, lead_judges=True)
    for item, letters in zip(items_of(campaign), ["ccc", "ccp"], strict=False):
        answer(item, [*pair, lead], letters)
    page = page_as(lead)
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(reverse("agreement", args=[campaign.id]))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    cell = page.locator(".matrix .agreed").first
    assert cell.inner_text().split() == ["4", "on", "2", "items"]
    cell.get_by_role("link").click()
    page.get_by_text("They hold 4 such pairs of judgements.").wait_for()
    assert page.locator("tbody tr").count() == 2
