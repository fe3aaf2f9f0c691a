"""Rounds of judging that feed a lexicon. The annotator is simulated."""

from annotation.planning.sampling import Chosen
from annotation.queue.judging import Answer, submit
from annotation.queue.turns import next_item
from evaluation.gold.release import release
from lexapp.lexicons.lexicon import Entry
from tests.campaigns import start_campaign

PROMISE = Entry("Commitment", "versprechen", "v")
PLEDGE = Entry("Commitment", "zusagen", "v")


def play(lead, annotator, run, answers=None, design=None, **settings):
    """Accepts all but `answers`, which has a label or an `Answer` by lemma. Returns the gold standard."""
    campaign = start_campaign(lead, run, design or Chosen(["Commitment"]), judges=1, **settings)
    while item := next_item(annotator, campaign):
        answer = (answers or {}).get(item.lemma, run.project.kind.accepting.id)
        submit(annotator, item, Answer(answer, seconds=36) if isinstance(answer, str) else answer)
    return release(lead, campaign)


def entry_of(run, form):
    return run.project.entries.get(**form._asdict())


def accepted(project):
    return {entry.form for entry in project.entries.filter(status="accepted")}
