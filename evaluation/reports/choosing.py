"""The ways into a report, for pages and the API alike."""

from django.http import Http404
from django.utils.module_loading import import_string

from annotation.adjudication.consensus import main_items
from annotation.models import Campaign
from annotation.planning.creation import follow_up
from annotation.visibility import record_visit
from evaluation.gold.reading import gold_for
from evaluation.reports.exhibits import Line, Row, Table
from evaluation.reports.report import Report, identity, remembered
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.projects.access import LEADS, READERS, require_role, scored_run_for
from lexapp.projects.models import Project, Resource, Run


def report_for(
    user: User, project: Project, run_id: int | None = None, against_id: int | None = None
) -> Report | None:
    """None until the project has a finished run and something to score it against."""
    require_role(user, project, READERS)
    runs = {run.id: run for run in project.runs.finished()}
    lexicons = {lexicon.id: lexicon for lexicon in project.resources.lexicons()}
    if (run_id and run_id not in runs) or (against_id and against_id not in lexicons):
        raise Http404
    if not runs or not lexicons:
        return None
    # A random sample says most, and among those the newest.
    golds = project.gold_standards.order_by("-is_estimate", "-number")
    run_of_gold = dict(golds.values_list("resource_id", "campaign__run_id"))
    run = runs[run_id or run_of_gold.get(against_id or next(iter(run_of_gold), 0)) or max(runs)]
    against = lexicons[against_id] if against_id else _likeliest(run, run_of_gold, lexicons)
    record_visit(user, against)
    everything = identity(run, against, *runs.values(), *lexicons.values())
    inputs = everything, tuple(project.frame_mapping.items())
    return remembered(
        import_string(project.kind.report)(run, against, [*runs.values()], [*lexicons.values()], inputs)
    )


def _likeliest(run: Run, run_of_gold: dict[int, int], lexicons: dict[int, Resource]) -> Resource:
    own = [resource_id for resource_id, run_id in run_of_gold.items() if run_id == run.id]
    learned_from = [run.reference.id] if run.reference else []
    return lexicons[next(each for each in [*own, *learned_from, *run_of_gold, *lexicons] if each in lexicons)]


def entries_behind(user: User, table: Table, row_id: str, listing_id: str) -> tuple[Row, list[Line]]:
    """What a count counts. This shows the filters' verdicts, so the look at each run is recorded."""
    row = table.row(row_id)
    if row is None or listing_id not in row.listings:
        raise Http404
    listing = row.listings[listing_id]
    if listing.gold_id:
        gold_for(user, listing.gold_id)
    lines = list(listing.lines())
    for run_id in {line.run_id for line in lines if line.run_id}:
        scored_run_for(user, run_id)
    return row, sorted(lines, key=lambda line: line.entry)


def judge_the_rest(user: User, report: Report) -> Campaign:
    """The follow-up on all that the run has unjudged, since picking among that would spoil the sample."""
    require_role(user, report.run.project, LEADS)
    assessment = report.assessment
    if assessment.sample is None or not assessment.unjudged:
        raise InputError("The run has nothing unjudged in this gold standard’s sample.")
    groups = {
        group
        for campaign in assessment.sample.campaigns
        for group in main_items(campaign).values_list("group", flat=True).distinct()
    }
    campaign = Campaign.objects.get(id=assessment.sample.gold.campaign_id)
    started = campaign.follow_ups.ready().filter(run=report.run).first()
    return started or follow_up(user, campaign, report.run, sorted(assessment.to_judge(groups)))
