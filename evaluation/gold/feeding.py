"""Every released gold standard goes into its project's lexicon, in order."""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from django.db.models import Exists, OuterRef

from annotation.adjudication.consensus import State, lineage
from annotation.models import Round
from annotation.visibility import sight_of_release
from evaluation.gold.settled import UNJUDGED, gold_entries
from evaluation.models import GoldStandard
from lexapp.corpus.hits import Hit
from lexapp.entries.attesting import hit_in, quotation
from lexapp.entries.feeding import Verdict, feed
from lexapp.entries.models import Feed, Status
from lexapp.files.removal import mapping_cache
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


def entry_ids(gold: GoldStandard) -> dict[Entry, int]:
    """In the lexicon, for each of its entries."""
    return _entry_ids(gold, gold.resource.storage)


@mapping_cache(4)
def _entry_ids(gold: GoldStandard, storage: UUID) -> dict[Entry, int]:
    """They never change. A restored database can reuse an id, but not a storage."""
    fed = Feed.objects.filter(source=gold.resource, entry_ids__isnull=False).values_list(
        "entry_ids", flat=True
    )
    if not fed.exists():
        fill_lexicons(gold.project)
    return dict(zip(table_entries(gold.entries), fed.get() or (), strict=True))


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

    def is_old(verdict: Verdict) -> bool:
        same = said.get(verdict.form) == (verdict.status, verdict.label, verdict.under)
        return same or verdict.origin in (State.CARRIED, UNJUDGED)

    return [
        each._replace(repeats=True) if is_old(each) else each for each in _verdicts(gold, pinned_lines(gold))
    ]


def _verdicts(gold: GoldStandard, pins: Pins) -> Iterator[Verdict]:
    """On each of its entries, and on each judged form that became none."""
    judged = table_entries(gold.table)
    labels, origins = (gold.table[name].to_pylist() for name in ("label", "origin"))
    entries, accepting = gold_entries(gold.entries), gold.project.kind.accepting.id
    for each in entries:
        status, row = Status.ACCEPTED if each.accepted else Status.REJECTED, next(iter(each.rows), None)
        # In DV+, an entry may stand or fall by another frame's item. That is no label of its own.
        label = (
            labels[row]
            if row is not None
            and (labels[row] == accepting) == each.accepted
            and judged[row].frame == each.frame
            else ""
        )
        lines = [
            (run.id, hit) for row in each.rows if each.accepted for run, hit in pins.get(judged[row], ())
        ]
        yield Verdict(each.entry, status.value, label, each.origin, row, pins=lines)
    listed = {each.entry for each in entries}
    homes = {row: each.entry for each in entries if each.accepted for row in each.rows}
    for row, form in enumerate(judged):
        if form not in listed:
            status = Status.MERGED if labels[row] == accepting else Status.REJECTED
            yield Verdict(form, status.value, labels[row], origins[row], row, homes.get(row))
