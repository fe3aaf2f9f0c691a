import json
from operator import attrgetter

import pytest

from annotation.adjudication.decisions import decide
from annotation.planning.sampling import Cells, Chosen
from annotation.queue.judging import Answer, set_pin, submit
from evaluation.gold.feeding import entry_ids, fill_lexicons
from evaluation.gold.growth import growth
from evaluation.gold.release import release
from lexapp.entries import feeding
from lexapp.entries.editing import (
    Overtaken,
    add_entry,
    edit_entry,
    retire_entry,
    set_example,
    settle_conflict,
)
from lexapp.projects.runs.evidence import candidate_hits
from tests.campaigns import judge, start_campaign
from tests.entries.rounds import PLEDGE, PROMISE, accepted, entry_of, play


def test_rounds_add_up_and_keep_their_rejections(lead, annotator, frame_run):
    first = play(lead, annotator, frame_run, {"zusagen": "polysemy"})
    number = entry_of(frame_run, PROMISE).id
    second = play(lead, annotator, frame_run, design=Chosen(["Request"]))
    assert accepted(frame_run.project) == {*first.resource.lexicon.entries, *second.resource.lexicon.entries}
    assert entry_of(frame_run, PROMISE).id == entry_ids(first)[PROMISE] == number
    assert (entry_of(frame_run, PLEDGE).status, entry_of(frame_run, PLEDGE).label) == ("rejected", "polysemy")
    grown = growth(frame_run.project)
    sizes = [len(gold.resource.lexicon.entries) for gold in (first, second)]
    assert [size.entries for size in grown.over_time] == [sizes[0], sum(sizes)]
    # Each answer took a hundredth of an hour, and all of the second round's were accepted.
    assert grown.rounds[1].per_hour == pytest.approx(100)


def test_a_later_verdict_replaces_an_earlier_one_but_a_repeated_one_does_not(lead, annotator, frame_run):
    first = play(lead, annotator, frame_run)
    play(lead, annotator, frame_run, {"zusagen": "alignment"}, afresh=True)
    assert entry_of(frame_run, PLEDGE).status == "rejected"
    assert PLEDGE in first.resource.lexicon.entries
    decide(lead, first.campaign.items.get(**PROMISE._asdict()), "polysemy")
    release(lead, first.campaign)
    assert [entry_of(frame_run, form).status for form in (PLEDGE, PROMISE)] == ["rejected", "rejected"]


@pytest.mark.parametrize("take_verdict", [True, False])
def test_a_verdict_against_an_edit_waits_for_the_lead(lead, annotator, frame_run, take_verdict):
    play(lead, annotator, frame_run)
    promise, pledge = (entry_of(frame_run, form) for form in (PROMISE, PLEDGE))
    edit_entry(lead, promise, promise.revision, definition="sein Wort geben")
    retire_entry(lead, pledge)
    play(lead, annotator, frame_run, {"versprechen": "polysemy"}, afresh=True)
    conflicts = frame_run.project.entries.exclude(conflict=None)
    assert {each.form: each.status for each in conflicts} == {PROMISE: "accepted", PLEDGE: "retired"}
    for entry in conflicts.all():
        verdict = entry.conflict_id
        settle_conflict(lead, entry, verdict, take_verdict)
        with pytest.raises(Overtaken):
            settle_conflict(lead, entry, verdict, not take_verdict)
    assert not conflicts.all()
    assert {PROMISE, PLEDGE} & accepted(frame_run.project) == {PLEDGE if take_verdict else PROMISE}
    assert entry_of(frame_run, PROMISE).definition == "sein Wort geben"
    assert growth(frame_run.project).over_time[-1].entries == len(accepted(frame_run.project))


def test_an_annotators_correction_is_the_entry_and_its_old_form_is_settled(lead, annotator, frame_run):
    play(lead, annotator, frame_run, {"zusagen": Answer("correct", corrected_lemma="fest zusagen")})
    assert entry_of(frame_run, PLEDGE).filed_under.lemma == "fest zusagen"
    again = play(lead, annotator, frame_run)
    assert PLEDGE._replace(lemma="fest zusagen") in again.resource.lexicon.entries
    assert PLEDGE not in again.resource.lexicon.entries


def test_dv_plus_goes_in_as_it_is(lead, annotator, valency_run):
    design = Cells(verbs=18, reference=valency_run.project.resources.lexicons().first())
    campaign = start_campaign(lead, valency_run, design, judges=1)
    judge(annotator, campaign, lambda item: "missing" if item.position % 3 == 0 else "present")
    gold = release(lead, campaign)
    assert accepted(gold.project) == set(gold.resource.lexicon.entries)
    assert {item.entry for item in campaign.items.all()} <= {each.form for each in gold.project.entries.all()}


def test_a_pinned_line_is_an_example_until_a_lead_takes_it_off(lead, annotator, frame_run):
    campaign = start_campaign(lead, frame_run, Chosen(["Commitment"]), judges=1)
    items = {item.entry: item for item in judge(annotator, campaign)}
    keywords = {form: first_keyword(frame_run, form) for form in (PROMISE, PLEDGE)}
    for form, keyword in keywords.items():
        set_pin(annotator, items[form], keyword, True)
    submit(annotator, items[PLEDGE], Answer("polysemy"))
    decide(lead, items[PLEDGE], "correct")
    release(lead, campaign)
    entry = entry_of(frame_run, PROMISE)
    assert [each.keyword for each in entry.examples.all()] == [keywords[PROMISE]]
    assert not entry_of(frame_run, PLEDGE).examples.exists()
    set_example(lead, entry, frame_run, keywords[PROMISE], False)
    release(lead, campaign, "again")
    assert not entry.examples.filter(dropped=False).exists()


def first_keyword(run, form):
    hits = candidate_hits(run, form)
    return hits.hits["keyword"][hits.supports[0].start].as_py()


def test_an_interrupted_feed_goes_on_where_it_stopped(lead, annotator, frame_run, monkeypatch):
    def stop():
        raise KeyboardInterrupt

    monkeypatch.setattr(feeding, "BATCH", 2)
    with monkeypatch.context() as patched:
        patched.setattr(feeding, "let_others_write", stop)
        with pytest.raises(KeyboardInterrupt):
            play(lead, annotator, frame_run)
    project = frame_run.project
    assert project.entries.count() == 2
    fill_lexicons()
    assert accepted(project) == set(project.gold_standards.get().resource.lexicon.entries)
    assert project.entry_changes.count() == project.entries.count()


def test_an_upgrade_fills_the_lexicon_from_the_released_gold_standards(installation):
    home = installation().unpack("0.1.0")
    home.run("migrate")
    script = (
        "import json; from lexapp.entries.models import LexiconEntry as Entries;"
        "print(json.dumps([' '.join(each.form) for each in Entries.objects.filter(status='accepted')]))"
    )
    found = json.loads(home.run("shell", "--verbosity", "0", "--command", script))
    assert sorted(found) == sorted(
        entry for gold in home.contents()["gold standards"] for entry in gold["accepted"]
    )
    assert found


def test_an_entry_that_a_lead_adds_during_a_feed_is_not_added_again(lead, annotator, frame_run, monkeypatch):
    project, added = frame_run.project, []

    def add_one():
        if not added:
            forms = project.gold_standards.get().resource.lexicon.entries
            added.append(
                add_entry(lead, project, max(set(forms) - accepted(project), key=attrgetter("lemma")))
            )

    monkeypatch.setattr(feeding, "BATCH", 1)
    monkeypatch.setattr(feeding, "let_others_write", add_one)
    play(lead, annotator, frame_run)
    gold, [entry] = project.gold_standards.get(), added
    assert accepted(project) == set(gold.resource.lexicon.entries)
    assert entry.id in entry_ids(gold).values()
    assert entry.changes.count() == 2
