from collections import Counter

import pytest
from django.urls import reverse

from annotation.models import Decision
from annotation.planning.sampling import Bands, Cells, Chosen, RandomGroups
from evaluation.gold.release import release
from lexapp.projects.models import RunVisit
from tests.campaigns import judge, start_campaign


def alternating(project):
    labels = project.kind.label_ids
    return lambda entry: labels[len(entry.lemma + entry.frame) % len(labels)]


@pytest.fixture
def visit_all(client_as, viewer, links_in):
    """Opens every section, and from each one link of every kind."""

    def visited(run, against):
        client = client_as(viewer)
        start = client.get(reverse("reports", args=[run.project_id]), {"run": run.id, "against": against.id})
        sections = [
            link for link in links_in(start) if link.split("?")[0].count("/") == 5 and "." not in link
        ]
        kinds = {}
        for section in sections:
            page = client.get(section)
            assert page.status_code == 200, section
            sections += [link for link in links_in(page) if "/parts/" in link]
            for link in links_in(page):
                parts = link.split("?")[0].split("/")
                kinds.setdefault((parts[4], parts[-2]) if len(parts) > 6 else parts[-1].split(".")[-1], link)
        assert {link: client.get(link).status_code for link in kinds.values()} == dict.fromkeys(
            kinds.values(), 200
        )
        return kinds

    return visited


def test_every_link_of_a_frame_report_opens(frame_run, dictionary_run, gold_of, visit_all):
    gold = gold_of(frame_run, Bands(2), alternating(frame_run.project))
    assert {"tex", "csv", "svg", "pdf", "txt", ("filters", "polysemy")} <= visit_all(
        frame_run, gold.resource
    ).keys()
    reference = frame_run.project.resources.get(type="reference")
    assert ("filters", "misses") in visit_all(dictionary_run, reference)


def test_every_link_of_a_valency_report_opens(valency_run, gold_of, visit_all):
    reference = valency_run.project.resources.get(name="Sample reference")
    gold = gold_of(valency_run, Cells(9, reference=reference), alternating(valency_run.project))
    assert {"pdf", ("amended", "verbs"), ("overlap", "own_verbs")} <= visit_all(
        valency_run, gold.resource
    ).keys()


def test_a_reference_with_nothing_in_common_gives_no_figures(frame_run, add_reference, visit_all, report):
    reference = add_reference(frame_run.project, "Apart", [("No_such_frame", "nichts", "v")])
    visit_all(frame_run, reference)
    assert report(frame_run, reference).exhibit("default").rows[0].values["f1"].value is None


@pytest.mark.parametrize("run_name", ["frame_run", "valency_run"])
def test_a_gold_standard_without_a_whole_group_gives_no_figures(
    run_name, request, gold_of, visit_all, report
):
    run = request.getfixturevalue(run_name)
    kind, entries = run.project.kind, run.induction.entries()
    ((largest, _),) = Counter(map(kind.group, entries)).most_common(1)
    gold = gold_of(run, Chosen([largest]), alternating(run.project), limit=1)
    visit_all(run, gold.resource)
    assert report(run, gold).assessment.default.precision.value is None


def test_a_lead_who_still_judges_cannot_open_the_labels(frame_run, annotator, lead, client_as):
    campaign = start_campaign(lead, frame_run, RandomGroups(2), judges=2, lead_judges=True)
    for item in judge(annotator, campaign):
        Decision.objects.create(item=item, label="correct", decided_by=lead)
    release(lead, campaign)
    page = client_as(lead).get(
        reverse("report_entries", args=[frame_run.project_id, "filters", "nof", "listed"])
    )
    assert page.status_code == 400
    assert "may still judge" in page.text


def test_an_empty_project_is_told_what_to_do(frame_project, lead, client_as):
    assert "Start a run" in client_as(lead).get(reverse("reports", args=[frame_project.id])).text


def test_the_newest_random_sample_and_its_run_are_the_default(
    frame_run, dictionary_run, gold_of, lead, client_as
):
    gold = gold_of(frame_run, RandomGroups(3), alternating(frame_run.project))
    shown = client_as(lead).get(reverse("reports", args=[frame_run.project_id])).context["report"]
    assert (shown.run, shown.against) == (frame_run, gold.resource)


def test_annotators_and_outsiders_reach_no_report(frame_run, annotator, outsider, viewer, client_as):
    project_id = frame_run.project_id
    addresses = [
        reverse("reports", args=[project_id]),
        reverse("report_methods", args=[project_id]),
        reverse("report_image", args=[project_id, "curves"]),
        reverse("report_download", args=[project_id, "filters", "csv"]),
        reverse("report_entries", args=[project_id, "filters", "nof", "misses"]),
        reverse("frame_mapping", args=[project_id]),
    ]
    for user, status in [(annotator, 403), (outsider, 404)]:
        assert {client_as(user).get(address).status_code for address in addresses} == {status}
    assert client_as(viewer).post(reverse("report_follow_up", args=[project_id])).status_code == 403


def test_bad_parameters_are_refused(frame_run, valency_run, lead, client_as):
    client, start = client_as(lead), reverse("reports", args=[frame_run.project_id])
    expected = {
        "?run=x": 400,
        f"?run={valency_run.id}": 404,
        f"?against={frame_run.corpus.id}": 404,
        f"?against={10**30}": 404,
        "nowhere/": 404,
        f"compare/?first={valency_run.id}:default": 400,
        "filters.exe": 400,
        "images/filters.svg": 404,
        "curves/nof/misses/": 404,
        "filters/nof/nothing/": 404,
        "filters/nof/misses/?page=x&q=%00": 200,
        "filters/nof/misses/?format=exe": 404,
    }
    assert {ending: client.get(start + ending).status_code for ending in expected} == expected


def test_only_a_look_at_the_entries_counts_as_seeing_the_verdicts(frame_run, lead, client_as):
    client = client_as(lead)
    client.get(reverse("reports", args=[frame_run.project_id]))
    assert not RunVisit.objects.exists()
    client.get(reverse("report_entries", args=[frame_run.project_id, "filters", "bd", "true_positives"]))
    assert RunVisit.objects.get().user == lead


def test_the_button_starts_a_follow_up(frame_run, dictionary_run, gold_of, lead, client_as):
    gold = gold_of(frame_run, RandomGroups(8), alternating(frame_run.project))
    client, project_id = client_as(lead), frame_run.project_id
    query = f"?run={dictionary_run.id}&against={gold.resource_id}"
    assert "Start a follow-up" in client.get(reverse("reports", args=[project_id]) + query).text
    response = client.post(reverse("report_follow_up", args=[project_id]) + query)
    assert response.url == gold.campaign.follow_ups.get().get_absolute_url()
    # A second click must not have everything judged twice.
    assert client.post(reverse("report_follow_up", args=[project_id]) + query).url == response.url


def test_a_mapped_frame_enters_the_scores(frame_run, add_reference, report, lead, viewer, client_as):
    project = frame_run.project
    entry = next(entry for entry in frame_run.induction.entries() if entry.pos == "n")
    reference = add_reference(project, "Old release", [("Old_name", entry.lemma, "n")])
    client, page = client_as(lead), reverse("frame_mapping", args=[project.id])

    def found():
        project.refresh_from_db()
        return report(frame_run, reference).exhibit("filters").row("nof").values["true_positives"]

    assert "Old_name" in [each.name for each in client.get(page).context["lists"]["Unmatched frames"]]
    assert "has no frame “Typo”" in client.post(page, {"name": "Old_name", "frame": "Typo"}, follow=True).text
    assert client_as(viewer).post(page, {"name": "Old_name", "frame": entry.frame}).status_code == 403
    assert found() == 0
    client.post(page, {"name": "Old_name", "frame": entry.frame.lower()})
    assert (found(), project.frame_mapping) == (1, {"Old_name": entry.frame})
    client.post(page, {"name": "Old_name", "frame": ""})
    assert found() == 0
