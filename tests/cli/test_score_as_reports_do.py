"""`lexapp score` on the exported files gives every row of the report's first table, however the sample was drawn."""

import json
from argparse import Namespace
from zlib import crc32

import pytest

from annotation.planning.sampling import Bands, Cells, Chosen, Harvest, RandomGroups, RandomItems, Tabled
from annotation.queue.judging import Answer, submit
from annotation.queue.proposals import propose
from annotation.queue.turns import next_item
from evaluation.gold.release import release
from evaluation.reports.choosing import report_for
from lexapp.cli import score
from lexapp.lexicons.lexicon import Entry
from lexapp.progress import no_progress
from lexapp.projects.runs.methods import PARALLEL
from lexapp.projects.runs.starting import RunPlan, start_run
from tests.api.scripts import Script
from tests.campaigns import start_campaign

ROWS = {"weighted": "weighted", "pool": "pool", "all-verbs": "on_all_verbs", "baseline": "baseline"}


def designs(run):
    kind, kept = run.project.kind, run.kept_entries()
    amended = {"reference": run.project.resources.lexicons().first()} if kind.amending else {}
    yield Cells(verbs=18, **amended) if amended else Bands(3)
    yield from (RandomGroups(8), RandomGroups(8, kept_only=True), RandomItems(40), Harvest(30))
    yield Chosen(sorted(set(map(kind.group, kept)))[:6], **amended)
    yield Tabled(kept[:40:2], **amended)


def judged(lead, annotator, run, design, left):
    """With errors, corrections, an addition, and `left` items that nobody judges."""
    campaign, kind = start_campaign(lead, run, design, judges=1), run.project.kind
    for number in range(campaign.item_count - left):
        item = next_item(annotator, campaign)
        label = kind.label_ids[crc32(str(item).encode()) % 3 == 0]
        submit(annotator, item, Answer(label, corrected_lemma="otherwise" if number % 7 == 3 else ""))
        if number == 1:
            added = (
                Entry("SUJ:NP,POBJ:PP[parmi]", item.lemma) if kind.amending else Entry(item.frame, "neu", "a")
            )
            propose(annotator, item, added)
    return release(lead, campaign)


@pytest.fixture
def printed(lead, write, capsys):
    api = Script(lead)

    def figures(run, gold, table, with_candidates=False):
        lexicon = write("kept.tsv", api.get(f"runs/{run.id}/candidates.tsv", kept_only=True))
        candidates = write("all.tsv", api.get(f"runs/{run.id}/candidates.tsv")) if with_candidates else None
        reference = write(table, api.get(f"gold/{gold.id}/{table}"))
        score.run(
            Namespace(lexicon=lexicon, reference=reference, candidates=candidates, framenet=None, json=True)
        )
        return json.loads(capsys.readouterr().out)

    return figures


def assert_as_in_the_report(lead, run, gold, figures):
    report = report_for(lead, run.project, run.id, gold.resource_id)
    rows = report.exhibit(report.sections[0].exhibits[0]).rows
    assert {"default"} | {row for row in ("weighted", "pool") if figures[row]} <= {row.id for row in rows}
    # The files' counterpart of that row is the kept list with `--filters nof`.
    for row in (row for row in rows if row.id != "within-nof"):
        own = figures if row.id == "default" else figures[ROWS[row.id]]
        for name in ("true_positives", "false_positives", "misses", "unjudged"):
            assert own[name] == row.values[name], (gold.campaign.sampling, row.id, name)
        for name in ("precision", "recall", "f1"):
            shown = row.values[name]
            assert [own[name], *(own["intervals"][name] or [None, None])] == [
                shown.value,
                shown.low,
                shown.high,
            ]


@pytest.mark.parametrize(("left", "ending"), [(0, "csv"), (2, "xlsx"), (1, "json")])
@pytest.mark.parametrize("fixture", ["frame_run", "valency_run"])
def test_every_design_gives_the_reports_figures(request, lead, annotator, printed, fixture, left, ending):
    run = request.getfixturevalue(fixture)
    for design in designs(run):
        gold = judged(lead, annotator, run, design, left)
        assert_as_in_the_report(lead, run, gold, printed(run, gold, f"items.{ending}"))


def test_another_run_gives_them_with_its_candidates(lead, annotator, frame_run, printed):
    plan = RunPlan(PARALLEL, frame_run.inputs_by_role, settings={"minimum_pairs": 2})
    other = start_run(lead, frame_run.project, plan, no_progress)
    assert other.induction.sampled.sum() > frame_run.induction.sampled.sum()
    for design in (RandomGroups(8), RandomItems(40)):
        gold = judged(lead, annotator, frame_run, design, 0)
        assert_as_in_the_report(lead, other, gold, printed(other, gold, "items.tsv", with_candidates=True))


@pytest.mark.parametrize("fixture", ["frame_run", "valency_run"])
def test_a_harvest_gives_no_recall_from_either_table(request, lead, annotator, printed, fixture):
    run = request.getfixturevalue(fixture)
    gold = judged(lead, annotator, run, Harvest(30), 0)
    items, lexicon = (printed(run, gold, f"{table}.csv") for table in ("items", "lexicon"))
    assert (items["sample"], items["recall"], items["f1"], items["intervals"]["precision"]) == (
        "harvest",
        None,
        None,
        None,
    )
    assert 0 < items["precision"] < 1
    assert (lexicon["precision"], lexicon["recall"]) == (None, None)
