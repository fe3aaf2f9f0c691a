"""A person's own queue and answers. Nothing here tells a score, an item's origin or anyone else's label."""

from typing import Any

from rest_framework import serializers

from annotation.access import campaign_for, desk_campaign, given_item, item_to_answer
from annotation.models import Campaign, Item, Judgement
from annotation.queue import desk, statements
from annotation.queue.history import own_answers, with_standings
from annotation.queue.judging import Answer, set_pin, skip, submit
from annotation.queue.proposals import propose, withdraw_addition
from annotation.queue.turns import retake_skipped, set_judging
from lexapp.accounts.models import User
from lexapp.api.endpoint import Endpoint, PageQuery, operation
from lexapp.api.inputs import Finite, Input, Whole, flag, text
from lexapp.api.rows import RowSerializer
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.typed import COMMENT_CHARACTERS
from lexapp.projects.access import JUDGES, LEADS
from lexapp.projects.kinds import LABELS


class ItemSerializer(RowSerializer):
    class Meta:
        model = Item
        fields = ["id", "frame", "lemma", "pos", "round"]


class DueItemSerializer(ItemSerializer):
    unlinked = serializers.BooleanField(
        help_text="No line supports it. The label `alignment` then means unrelated."
    )

    class Meta(ItemSerializer.Meta):
        fields = [*ItemSerializer.Meta.fields, "unlinked"]


class JudgementSerializer(RowSerializer):
    item = ItemSerializer()
    label = serializers.ChoiceField(list(LABELS))

    class Meta:
        model = Judgement
        fields = [
            "id",
            "item",
            "label",
            "unsure",
            "comment",
            "corrected_lemma",
            "corrected_pos",
            "seconds",
            "created",
        ]


class OwnAnswerSerializer(JudgementSerializer):
    counted = serializers.BooleanField(help_text="False if it is kept in the record only.")
    note = serializers.CharField(help_text="Why it does not count, or not towards agreement; else empty.")
    guidelines_version = serializers.IntegerField(
        source="guidelines.version", allow_null=True, help_text="Null if you had seen none."
    )

    class Meta(JudgementSerializer.Meta):
        fields = [*JudgementSerializer.Meta.fields, "counted", "note", "guidelines_version"]


class AdditionSerializer(ItemSerializer):
    added = serializers.BooleanField(help_text="False if the campaign already had it.")
    note = serializers.CharField(help_text="What was stored, in words.")

    class Meta(ItemSerializer.Meta):
        fields = [*ItemSerializer.Meta.fields, "added", "note"]


class FeedbackSerializer(RowSerializer):
    class Meta:
        model = Item
        fields = ["expected_label", "explanation"]


class TurnSerializer(serializers.Serializer):
    item = DueItemSerializer(allow_null=True, help_text="Null when nothing is left for you.")
    answer = OwnAnswerSerializer(allow_null=True, help_text="Your own, if you have given one.")
    feedback = FeedbackSerializer(allow_null=True, help_text="For a practice item that you have answered.")
    pins = serializers.ListField(
        child=serializers.IntegerField(), help_text="The keywords of your pinned lines."
    )
    answered = serializers.IntegerField()
    most_to_go = serializers.IntegerField(help_text="With practice, and the answers that were queued again.")
    queued_again = serializers.IntegerField()
    guidelines_version = serializers.IntegerField(help_text="The newest.")
    guidelines_seen = serializers.IntegerField(
        help_text="The newest that you have seen, or 0. If it is lower, list the guidelines before you answer."
    )


class AnswerQuery(PageQuery):
    search = text("Words in the lemma, the frame or your comment.", 200, source="words")
    label = serializers.ChoiceField(list(LABELS), required=False)
    unsure_only = flag()


class Comment(Input):
    comment = text(max_length=COMMENT_CHARACTERS)


class NewAnswer(Comment):
    label = serializers.ChoiceField(list(LABELS))
    key = serializers.UUIDField(
        required=False,
        help_text="Make one up for each answer. Sent again with it, the answer is stored once.",
    )
    replaces = Whole(
        required=False,
        help_text="The id of your answer as you last saw it, or 0. Refused if that has changed.",
    )
    unsure = flag()
    corrected_lemma = text()
    corrected_pos = text()
    seconds = Finite(required=False, min_value=0, max_value=10**9, help_text="The time that you spent.")
    guidelines_version = Whole(
        1,
        required=False,
        help_text="By default, the newest that you have seen.",
    )


class Proposal(Comment):
    frame = text("Valency: the frame, in the notation of the items.")
    lemma = text("Frames: the lemma.")
    pos = text("Frames: its part of speech.")


class Participation(Input):
    judges = serializers.BooleanField()


class NextItem(Endpoint):
    @operation(TurnSerializer, name="next_item")
    def post(self, campaign_id: int) -> dict[str, Any]:
        """Claim your next item.

        For annotators, and leads who judge. It stays the same until you answer or skip it."""
        return _turn(self.user, desk_campaign(self.user, campaign_id))


class OneItem(Endpoint):
    @operation(TurnSerializer, name="get_item")
    def get(self, campaign_id: int, item_id: int) -> dict[str, Any]:
        """An item from your queue, with your answer."""
        campaign = campaign_for(self.user, campaign_id, JUDGES)
        return _turn(self.user, campaign, given_item(self.user, campaign, item_id))


class ItemAnswer(Endpoint):
    @operation(
        OwnAnswerSerializer,
        body=NewAnswer,
        refusals={409: "You have answered otherwise since the answer named in `replaces`."},
        name="answer_item",
    )
    def post(self, campaign_id: int, item_id: int) -> Judgement:
        """Judge an item, or change your mind.

        For annotators, and leads who judge. Earlier answers are kept."""
        item = item_to_answer(desk_campaign(self.user, campaign_id), item_id)
        return submit(self.user, item, Answer(**self.body))


class ItemSkip(Endpoint):
    @operation(body=Comment, name="skip_item")
    def post(self, campaign_id: int, item_id: int) -> None:
        """Skip an item, which then goes to someone else.

        Refused if you have answered it, since that answer would still count."""
        skip(self.user, _own_item(self.user, campaign_id, item_id), self.body["comment"])


class ItemPin(Endpoint):
    @operation(name="pin_line")
    def put(self, campaign_id: int, item_id: int, keyword: int) -> None:
        """Pin a concordance line as evidence for an item."""
        set_pin(self.user, _own_item(self.user, campaign_id, item_id), keyword, pinned=True)

    @operation(name="unpin_line")
    def delete(self, campaign_id: int, item_id: int, keyword: int) -> None:
        """Take your pin off a line."""
        set_pin(self.user, _own_item(self.user, campaign_id, item_id), keyword, pinned=False)


class ItemProposal(Endpoint):
    @operation(AdditionSerializer, body=Proposal, name="propose_entry")
    def post(self, campaign_id: int, item_id: int) -> dict[str, Any]:
        """Add an entry that the run missed to this item's frame or verb.

        It counts as accepted by you, and goes to the others."""
        beside = _own_item(self.user, campaign_id, item_id)
        given = self.body
        entry = Entry(given["frame"], given["lemma"], given["pos"])
        shared = beside.campaign.project.kind.group_field
        entry = entry._replace(**{shared: given[shared] or beside.group})
        item, added, note = propose(self.user, beside, entry, given["comment"])
        return {"id": item.id, **item.entry._asdict(), "round": item.round, "added": added, "note": note}


class ItemWithdrawal(Endpoint):
    @operation(name="withdraw_entry")
    def post(self, campaign_id: int, item_id: int) -> None:
        """Take back an entry that you added.

        Refused once someone else has judged it. Your answers on it stay in the record, and count nowhere."""
        withdraw_addition(self.user, _own_item(self.user, campaign_id, item_id))


class OwnAnswers(Endpoint):
    @operation(OwnAnswerSerializer, query=AnswerQuery, name="list_own_answers")
    def get(self, campaign_id: int) -> list[Judgement]:
        """Your last answer on each item, newest first."""
        campaign = campaign_for(self.user, campaign_id, JUDGES)
        answers = own_answers(self.user, campaign, **self.query).prefetch_related("guidelines")
        return with_standings(self.page(answers), campaign)


class Retake(Endpoint):
    @operation(name="retake_skipped")
    def post(self, campaign_id: int) -> None:
        """Be offered the items that you skipped again."""
        retake_skipped(self.user, campaign_for(self.user, campaign_id, JUDGES))


class LeadJudging(Endpoint):
    @operation(body=Participation, name="set_judging")
    def put(self, campaign_id: int) -> None:
        """Join the annotators, or leave them.

        For leads. While you judge, you see others' labels on an item only after giving your own."""
        set_judging(self.user, campaign_for(self.user, campaign_id, LEADS), self.body["judges"])


def _own_item(user: User, campaign_id: int, item_id: int) -> Item:
    return given_item(user, campaign_for(user, campaign_id, JUDGES), item_id)


def _turn(user: User, campaign: Campaign, item: Item | None = None) -> dict[str, Any]:
    screen = desk.screen(user, campaign, item)
    shown = screen.card.item if screen.card else None
    return {
        "item": shown,
        "answer": screen.card and screen.card.answer,
        "feedback": shown if screen.feedback else None,
        "pins": statements.pinned_keywords(shown.id, user.id) if shown else [],
        "answered": screen.answered,
        "most_to_go": screen.most_to_go,
        "queued_again": screen.queued_again,
        "guidelines_version": screen.guidelines_version,
        "guidelines_seen": screen.guidelines_seen,
    }
