"""Every released gold standard goes into its project's lexicon, in order."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from annotation.adjudication.consensus import State, lineage
from annotation.models import Round
from annotation.visibility import sight_of_release
from evaluation.gold.settled import UNJUDGED
from evaluation.models import GoldStandard
from lexapp.corpus.hits import Hit
from lexapp.entries.attesting import hit_in, quotation
from lexapp.entries.feeding import Verdict, feed
from lexapp.entries.models import Feed, Status
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.progress import Progress, no_progress
from lexapp.projects.models import Project, Run

Pins = dict[Entry, list[tuple[Run, Hit]]]


def fill_lexicons(project: Project | None = None, progress: Progress = no_progress) -> None:
    """With those that an upgrade, a release or an interruption has left to be fed."""
    fed = Feed.objects.filter(entry_ids__isnull=False).values("source")
    waiting = GoldStandard.objects.exclude(resource__in=fed).order_by("project", "number")
    for gold in waiting.filter(project=project) if project else waiting:
        feed(gold.resource, _new_verdicts(gold), table_entries(gold.entries), progress)


def finish_feeding(gold: GoldStandard) -> None:
    if not Feed.objects.filter(source=gold.resource_id, entry_ids__isnull=False).exists():
        fill_lexicons(gold.project)


def entry_ids(gold: GoldStandard) -> dict[Entry, int]:
    """In the lexicon, for each of its entries."""
    finish_feeding(gold)
    ids = Feed.objects.get(source=gold.resource_id).entry_ids or ()
    return dict(zip(table_entries(gold.entries), ids, strict=True))


def pinned_lines(gold: GoldStandard) -> Pins:
    """By the form that was judged. Whoever rejected an item may have pinned a line against it."""
    found: Pins = defaultdict(list)
    texts = {sentence["text"] for sentence in _pinned_sentences(gold)}
    for campaign in lineage(gold.campaign) if texts else ():
        seen = sight_of_release(gold.resource.created_by, campaign)
        rejecting = seen.seats.exclude(label__in=["", gold.project.kind.accepting.id])
        rejected = Exists(rejecting.filter(item=OuterRef("item"), annotator=OuterRef("annotator")))
        pins = seen.pins.filter(~rejected, item__round=Round.MAIN)
        for *form, keyword in sorted(
            set(pins.values_list("item__frame", "item__lemma", "item__pos", "keyword"))
        ):
            hit = hit_in(campaign.run, [Entry(*form)], keyword)
            # A line may have been pinned after the release.
            if hit and quotation(campaign.run, hit, automatic=False).text.strip() in texts:
                found[Entry(*form)].append((campaign.run, hit))
    return found


def _pinned_sentences(gold: GoldStandard) -> list[dict[str, str]]:
    sentences = gold.table["evidence"].combine_chunks().flatten()
    return sentences.filter(sentences.field("pinned")).to_pylist()


def _new_verdicts(gold: GoldStandard) -> list[Verdict]:
    """One that was only taken over, or released again, must not undo what was decided since."""
    campaigns = set(lineage(gold.campaign))
    earlier = gold.project.gold_standards.filter(number__lt=gold.number).order_by("number")
    said = {
        verdict.form: (verdict.status, verdict.label, verdict.under)
        for each in earlier
        if campaigns.intersection(lineage(each.campaign))
        for verdict in _verdicts(each, {})
    }

    inherited = State.CARRIED.value, UNJUDGED

    def is_old(verdict: Verdict) -> bool:
        same = said.get(verdict.form) == (verdict.status, verdict.label, verdict.under)
        return same or verdict.origin in inherited

    return [
        each._replace(repeats=True) if is_old(each) else each for each in _verdicts(gold, pinned_lines(gold))
    ]


def _verdicts(gold: GoldStandard, pins: Pins) -> Iterator[Verdict]:
    """On each of its entries, and on each judged form that became none."""
    judged = table_entries(gold.table)
    labels, origins = (gold.table[name].to_pylist() for name in ("label", "origin"))
    forms, accepting = table_entries(gold.entries), gold.project.kind.accepting.id
    statuses = {True: Status.ACCEPTED.value, False: Status.REJECTED.value}
    homes: dict[int, Entry] = {}
    details = (gold.entries[name].to_pylist() for name in ("accepted", "origin", "rows"))
    for form, accepted, origin, rows in zip(forms, *details, strict=True):
        row, label = rows[0] if rows else None, ""
        lines: list[tuple[int, Hit]] = []
        # In DV+, an entry may stand or fall by another frame's item. That is no label of its own.
        if row is not None and (labels[row] == accepting) == accepted and judged[row].frame == form.frame:
            label = labels[row]
        for own in rows if accepted else ():
            homes[own] = form
            lines += [(run.id, hit) for run, hit in pins.get(judged[own], ())] if pins else ()
        yield Verdict(form, statuses[accepted], label, origin, row, None, lines)
    listed = set(forms)
    for row, form in enumerate(judged):
        if form not in listed:
            status = Status.MERGED if labels[row] == accepting else Status.REJECTED
            yield Verdict(form, status.value, labels[row], origins[row], row, homes.get(row))
