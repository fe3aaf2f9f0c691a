"""Where someone could see another's verdict on an entry, anywhere in the project. That ends their independence."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import Exact

from annotation.models import Campaign, Decision, Involvement, Item, Judgement, Round, Seat
from annotation.queue.statements import may_have_seen
from lexapp.accounts.models import User
from lexapp.entries.models import LexiconEntry, Look
from lexapp.lexicons.entry_sets import EntrySet
from lexapp.lexicons.lexicon import Entry, Lexicon
from lexapp.projects.models import Membership, Resource, Role
from lexapp.projects.stored import opened

HERE, LEXICON = "this campaign", "the lexicon"


@dataclass
class Exposure:
    """What one person could see so far. With `only`, it reads no more than concerns that entry."""

    user_id: int
    campaign: Campaign
    only: Entry | None = None

    def seen_in(self, item: Item) -> str:
        """The place that gave the item away; empty if an answer now is independent."""
        if item.round in self.campaign.open_rounds:
            return HERE
        return next((name for name, entries in self._sources if item.entry in entries), "")

    @cached_property
    def _sources(self) -> list[tuple[str, EntrySet]]:
        return [*self._gold_standards(), *self._campaigns(), (LEXICON, self._lexicon())]

    def _lexicon(self) -> EntrySet:
        """An entry gives away the forms that are filed under it too."""
        seen = Look.objects.filter(
            Q(entry=OuterRef("pk")) | Q(entry=OuterRef("filed_under")), user=self.user_id
        )
        wanted = Q(frame=self.only.frame, lemma=self.only.lemma) if self.only else Q()
        entries = LexiconEntry.objects.filter(wanted, Exists(seen), project=self.campaign.project_id)
        return EntrySet(entries.values_list(*Entry._fields))

    def _gold_standards(self) -> Iterator[tuple[str, EntrySet]]:
        for gold in Resource.objects.filter(project=self.campaign.project_id, visits__user=self.user_id):
            yield gold.name, opened(_verdicts, gold.lexicon_path)
            yield gold.name, opened(_verdicts, gold.rejected_path)

    def _campaigns(self) -> Iterator[tuple[str, EntrySet]]:
        project = self.campaign.project_id
        member = Membership.objects.filter(project=project, user=self.user_id).first()
        if member is None:
            return
        involvements = Involvement.objects.filter(campaign__project=project, user=self.user_id)
        involved = {each.campaign_id: each for each in involvements}
        # Naming the rounds lets the index on campaign, round and entry answer.
        wanted = Q(round__in=Round.values, frame=self.only.frame, lemma=self.only.lemma) if self.only else Q()
        holding = Exists(Item.objects.filter(wanted, campaign=OuterRef("pk")))
        for campaign in Campaign.objects.filter(holding, project=project):
            if shown := _shown_items(campaign, member, involved.get(campaign.id)):
                entries = campaign.items.filter(wanted, shown).values_list(*Entry._fields)
                yield HERE if campaign == self.campaign else f"campaign “{campaign}”", EntrySet(entries)


def seen_in(item: Item, judge: Involvement) -> str:
    """`Exposure.seen_in` for an answer at the desk. Most are cleared by one look into two indexes."""
    campaign = item.campaign
    looked = judge.saw_all or judge.saw_answered or item.round in campaign.open_rounds
    if not (looked or may_have_seen(item, judge.user_id)):
        return ""
    return Exposure(judge.user_id, campaign, item.entry).seen_in(item)


@dataclass(frozen=True)
class OutOfKappa:
    annotator: User
    seen_in: str
    """Empty where no place was recorded, as for an answer that an imported table itself left out."""
    judgements: int


def out_of_kappa(seats: QuerySet[Seat]) -> list[OutOfKappa]:
    """Who has no independent label on which of these seats, and why."""
    late = seats.filter(last_independent=None).exclude(label="")
    counts = list(
        late.values_list("annotator", "latest__seen_in")
        .annotate(count=Count("id"))
        .order_by("annotator", "-count", "latest__seen_in")
    )
    people = User.objects.in_bulk({user_id for user_id, _, _ in counts})
    return [OutOfKappa(people[user_id], place, count) for user_id, place, count in counts]


def _verdicts(path: Path) -> EntrySet:
    return EntrySet(Lexicon.open(path).entries)


def _shown_items(campaign: Campaign, member: Membership, involvement: Involvement | None) -> Q:
    """The items on which this person could see another's label or decision; an empty condition for none."""
    user_id, shown = member.user_id, Q()
    for rounds, since in [(Round.values, campaign.discussion_opened), ([Round.PILOT], campaign.pilot_opened)]:
        # An opening shows the labels to all members. Whoever joins later has to go there.
        if since and (involvement or member.joined <= since):
            shown |= Q(round__in=rounds) & _labelled_by_others(user_id, since)
    if involvement is None:
        return shown
    if look := involvement.saw_all:
        shown |= _labelled_by_others(user_id, look, look)
    if look := involvement.saw_answered:
        revealed = Q(round=Round.PRACTICE) | _answered(user_id, look) | _full(campaign, look)
        shown |= revealed & _labelled_by_others(user_id, look, look)
    # Practice shows the right answer after one's own, except to the lead who gives it.
    practised = Q(round=Round.PRACTICE) & ~Q(expected_label="") & _answered(user_id)
    if member.role == Role.LEAD:
        first = Judgement.history.filter(_on_item(None)).order_by("id").values("annotator")[:1]
        practised &= ~Q(Exact(Subquery(first), user_id))
    return shown | practised


def _labelled_by_others(user_id: int, since: datetime, until: datetime | None = None) -> Q:
    """At some time between the two. A label that was seen stays seen, though its import is withdrawn."""
    standing = Q(source__withdrawn=None) | Q(source__withdrawn__gt=since)
    judgements = Judgement.history.filter(_on_item(until), standing).exclude(annotator=user_id)
    decisions = Decision.objects.filter(_on_item(until)).exclude(decided_by=user_id)
    return Q(Exists(judgements)) | Q(Exists(decisions)) | ~Q(carried_label="")


def _answered(user_id: int, until: datetime | None = None) -> Q:
    return Q(Exists(Judgement.history.filter(_on_item(until), annotator=user_id)))


def _full(campaign: Campaign, moment: datetime) -> Q:
    """Whether its seats were all filled then. An import may have added more since."""
    answers = Judgement.history.filter(
        item=OuterRef("item"), annotator=OuterRef("annotator"), created__lte=moment
    )
    return ~Q(
        Exists(
            Seat.objects.filter(~Exists(answers), item=OuterRef("pk"), number__lt=campaign.people_per_item)
        )
    )


def _on_item(until: datetime | None) -> Q:
    return Q(item=OuterRef("pk")) & (Q(created__lte=until) if until else Q())
