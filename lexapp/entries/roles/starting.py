"""Starting and stopping the search for patterns."""

from django.db import transaction

import lexapp
from lexapp.accounts.models import User
from lexapp.corpus.analysis.languages import parsing_obstacle
from lexapp.entries.attesting import corpus_runs, framenet_resource
from lexapp.entries.models import PatternRun, Status
from lexapp.entries.roles.valence import current_run
from lexapp.errors import InputError
from lexapp.induction.roles.sentences import has_parses
from lexapp.progress import Progress
from lexapp.projects import jobs
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import Project, lock_project
from lexapp.projects.models.jobs import ACTIVE_STATES
from lexapp.transactions import change


def obstacle(project: Project) -> str:
    """Why no patterns can be found now; empty if they can."""
    if not project.kind.has_senses:
        return "Only the senses of a frame lexicon have roles."
    runs = corpus_runs(project)
    if (cause := parsing_obstacle(project.language)) and not any(
        has_parses(run.analysed.text) for run in runs
    ):
        return f"{cause} A corpus that comes parsed, as CoNLL-U, needs none."
    if not (runs and framenet_resource(project)):
        return "Patterns come from a corpus that a run has analysed, and from FrameNet."
    if not project.entries.filter(status=Status.ACCEPTED).exists():
        return "The lexicon has no entries yet."
    return ""


def start_patterns(
    user: User, project: Project, use_encoder: bool = True, wait_with: Progress | None = None
) -> PatternRun:
    """With `wait_with`, the work is done here and now."""
    require_role(user, project, LEADS)
    if cause := obstacle(project):
        raise InputError(cause)
    run = PatternRun(project=project, created_by=user, use_encoder=use_encoder, version=lexapp.__version__)
    _store(run, queued=wait_with is None)
    if wait_with:
        jobs.perform_now(run, wait_with)
    return run


@change
def cancel_patterns(user: User, project: Project) -> None:
    require_role(user, project, LEADS)
    for run in project.pattern_runs.filter(state__in=ACTIVE_STATES):
        jobs.cancel(run)


@change
def _store(run: PatternRun, queued: bool) -> None:
    project = run.project
    lock_project(project.id)
    if project.pattern_runs.filter(state__in=ACTIVE_STATES).exists():
        raise InputError("Patterns are being found already. Wait for that, or cancel it.")
    current = current_run(project)
    for earlier in project.pattern_runs.exclude(id=current.id if current else 0):
        earlier.delete()
        transaction.on_commit(earlier.clean_up)
    run.save()
    if queued:
        jobs.enqueue(run)
