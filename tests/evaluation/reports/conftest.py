import html
import re
from collections import defaultdict

import pytest

from evaluation.gold.release import release
from evaluation.reports.choosing import report_for
from lexapp.progress import no_progress
from lexapp.projects.models import ResourceType
from lexapp.projects.resources.local_files import add_paths
from lexapp.projects.runs.methods import DICTIONARY_BASELINE
from lexapp.projects.runs.starting import RunPlan, start_run
from lexapp.scoring import tuning
from tests.campaigns import judge, start_campaign


@pytest.fixture
def settle(lead, annotator):
    """Has a campaign judged by a rule, and releases its gold standard."""

    def released(campaign, label, limit=None):
        judge(annotator, campaign, lambda item: label(item.entry), limit)
        return release(lead, campaign)

    return released


@pytest.fixture
def gold_of(lead, settle):
    return lambda run, design, label, limit=None: settle(
        start_campaign(lead, run, design, judges=1), label, limit
    )


@pytest.fixture
def report(lead):
    def chosen(run, against):
        return report_for(lead, run.project, run.id, getattr(against, "resource", against).id)

    return chosen


@pytest.fixture
def add_reference(lead, write):
    def added(project, name, rows, header=("frame", "lemma", "pos")):
        path = write("reference.tsv", "".join("\t".join(row) + "\n" for row in [header, *rows]))
        return add_paths(lead, project, ResourceType.REFERENCE, {"content": [path]}, name)

    return added


@pytest.fixture
def dictionary_run(lead, frame_run):
    project = frame_run.project
    dictionary = project.resources.get(type=ResourceType.DICTIONARY)
    plan = RunPlan(DICTIONARY_BASELINE, {"framenet": frame_run.framenet, "dictionary": dictionary})
    return start_run(lead, project, plan, no_progress)


@pytest.fixture
def links_in():
    """The addresses within the reports that a page links to or shows."""

    def found(response):
        addresses = re.findall(r'(?:href|src|srcset|hx-get)="([^"#]*/reports/[^"#]*)', response.text)
        return list(dict.fromkeys(map(html.unescape, addresses)))

    return found


@pytest.fixture
def tuned_on(monkeypatch):
    """Has these entries stand for ASFALDA or Dicovalence."""

    def declare(name, digests):
        monkeypatch.setattr(tuning, "_known", lambda: defaultdict(set, {name: digests}))
        monkeypatch.setattr(tuning, "_LEAST_SHARED", 1)

    return declare
