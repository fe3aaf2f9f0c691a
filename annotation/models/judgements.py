from django.db import models
from django.db.models import Q

from annotation.models.campaigns import Campaign, Guidelines, Item, Round
from annotation.models.imports import JudgementImport, StandingJudgements
from lexapp.accounts.models import User


class Judgement(models.Model):
    """One answer. History only grows: a change of mind is a new row."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="judgements")
    annotator = models.ForeignKey(User, models.PROTECT, related_name="+")
    label = models.CharField(max_length=20)
    unsure = models.BooleanField(default=False)
    comment = models.TextField(blank=True)
    corrected_lemma = models.CharField(max_length=300, blank=True)
    corrected_pos = models.CharField(max_length=20, blank=True)
    independent = models.BooleanField()
    """Given before the annotator could see anyone else's label."""
    seen_in = models.TextField(blank=True, db_default="", default="")
    """Where they could see it, if that is why it is not independent."""
    guidelines = models.ForeignKey(Guidelines, models.PROTECT, null=True, related_name="+")
    seconds = models.FloatField(null=True)
    key = models.UUIDField(unique=True)
    """Made by the sender, so that an answer sent twice is stored once."""
    created = models.DateTimeField(auto_now_add=True)
    source = models.ForeignKey(JudgementImport, models.PROTECT, null=True, db_index=False, related_name="+")
    """The table that it was imported from."""

    # Not stored: annotation.queue.standing works them out for a person's own answers.
    counted: bool
    note: str

    objects = StandingJudgements()
    history = models.Manager()  # noqa: DJ012 (it takes the first manager for a field)

    def __str__(self) -> str:
        return f"{self.annotator} on {self.item}: {self.label}"


class Seat(models.Model):
    """One of the answers that an item needs. It is prepared empty, and claimed by a conditional UPDATE."""

    # Without indexes of their own, which SQLite would prefer to the queue's and then scan.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="seats", db_index=False)
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    # Copied from the item, so that one index answers each question of the queue.
    round = models.CharField(max_length=20, choices=Round, default=Round.MAIN)
    batch = models.PositiveIntegerField(default=0)
    position = models.PositiveIntegerField(default=0)
    ticket = models.PositiveIntegerField(null=True)
    """Its place in line, if it came into the pool after annotators may have passed its batch."""
    due = models.BooleanField(default=False)
    """In its annotator's queue: claimed and not yet answered, or queued again."""
    latest = models.ForeignKey(Judgement, models.PROTECT, null=True, related_name="+", db_index=False)
    label = models.CharField(max_length=20, blank=True)
    """The latest label, which consensus uses; empty while the seat is open."""
    last_independent = models.OneToOneField(Judgement, models.PROTECT, null=True, related_name="counted_seat")
    independent_label = models.CharField(max_length=20, blank=True)
    """The last independent label, which agreement uses."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["item", "annotator"], name="one_seat_an_annotator"),
            models.CheckConstraint(
                condition=Q(annotator__isnull=False) | Q(label="", due=False), name="free_seat_is_empty"
            ),
        ]
        indexes = [
            models.Index(fields=["campaign"], name="seats_of_a_campaign"),
            # Or taking back an interrupted import would scan the seats for each of its judgements.
            models.Index(fields=["latest"], condition=Q(latest__isnull=False), name="seats_by_answer"),
            models.Index(
                fields=["campaign", "round", "batch", "position"],
                condition=Q(annotator=None),
                name="free_seats",
            ),
            models.Index(
                fields=["campaign", "round", "ticket"],
                condition=Q(annotator=None, ticket__isnull=False),
                name="returned_seats",
            ),
            models.Index(
                fields=["campaign", "annotator", "batch", "position"], condition=Q(due=True), name="due_seats"
            ),
            models.Index(
                fields=["campaign", "annotator"],
                condition=Q(due=True, latest__isnull=False),
                name="seats_due_again",
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.item}"


class ReturnedClaim(models.Model):
    """A claim that went back to the pool: it was skipped, or it lapsed."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="returned_claims", db_index=False)
    annotator = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    skipped = models.BooleanField(default=False)
    """A skipped item is not offered to the same person again, unless they ask."""
    comment = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "annotator"], name="one_return_an_annotator")]

    def __str__(self) -> str:
        return f"{self.annotator} gave up {self.item}"


class Pin(models.Model):
    """A concordance line kept as evidence."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="pins")
    annotator = models.ForeignKey(User, models.PROTECT, related_name="+")
    keyword = models.PositiveIntegerField()
    """The token's position in the run's corpus."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "annotator", "keyword"], name="one_pin_a_line")
        ]

    def __str__(self) -> str:
        return f"Token {self.keyword} for {self.item}"


class Involvement(models.Model):
    """Where one person stands in a campaign: their place in its queue, and what they have seen."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="involvements")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    is_judge = models.BooleanField(default=False)
    """Whether a lead judges. Annotators always do."""
    saw_all = models.DateTimeField(null=True)
    """When they were last shown everybody's labels."""
    saw_answered = models.DateTimeField(null=True)
    """When they were last shown the others' labels on items that they had answered."""
    active = models.DateTimeField(null=True)
    """Their last request for an item; empty once their claims have gone back."""
    shown_position = models.PositiveIntegerField(default=0)
    """Claims up to this position are on their screen, and nobody takes those over."""
    # Before these two marks the pool holds nothing for this person, so no search starts at the beginning.
    next_batch = models.PositiveIntegerField(default=0)
    next_ticket = models.PositiveIntegerField(default=0)
    answer_count = models.PositiveIntegerField(default=0)
    """In the current round."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_involvement_a_campaign")
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"
