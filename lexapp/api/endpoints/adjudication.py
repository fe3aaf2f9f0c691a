from rest_framework import serializers

from annotation.access import campaign_for
from annotation.adjudication import decisions
from annotation.adjudication.cases import LISTS, Case, Post, Vote, cases, listed
from annotation.adjudication.consensus import Correction, State
from annotation.adjudication.corrections import LeftOut, all_left_out
from annotation.adjudication.decisions import BulkResult
from annotation.models import Cause, Decision
from annotation.visibility import sight
from lexapp.api.endpoint import Endpoint, PageQuery, operation
from lexapp.api.inputs import Input, Whole, round_choice, text
from lexapp.api.rows import RowSerializer
from lexapp.api.shapes import shape
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.typed import COMMENT_CHARACTERS
from lexapp.projects.access import JUDGES, LEADS, MEMBERS
from lexapp.projects.kinds import LABELS


class DecisionSerializer(RowSerializer):
    label = serializers.ChoiceField(list(LABELS))
    cause = serializers.CharField(help_text="Empty if none was recorded.")
    decided_by = serializers.CharField()

    class Meta:
        model = Decision
        fields = ["label", "origin", "cause", "corrected_lemma", "corrected_pos", "decided_by", "created"]


class CaseSerializer(serializers.Serializer):
    item = serializers.IntegerField(source="outcome.item_id")
    entry = shape(Entry)(source="outcome.entry")
    state = serializers.ChoiceField(State.values, source="outcome.state")
    label = serializers.CharField(source="outcome.label", help_text="Empty while it is unsettled.")
    origin = serializers.CharField(source="outcome.origin", help_text="How it was settled.")
    correction = shape(Correction)(source="outcome.correction")
    votes = shape(Vote)(many=True)
    skips = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()), help_text="Each a name and a comment."
    )
    thread = shape(Post)(many=True)
    decisions = DecisionSerializer(many=True, help_text="Oldest first; the last one holds.")
    flagged = serializers.BooleanField(help_text="Its labels have changed since the decision.")
    last_judgement = serializers.IntegerField()
    left_out = shape(LeftOut)(
        many=True,
        help_text="Accepted items that the gold standard will lack: this one, or those corrected to it.",
    )


class CaseQuery(PageQuery):
    show = serializers.ChoiceField(list(LISTS), default=State.DISPUTED.value)
    round = round_choice()
    search = text("A part of the lemma or the frame.")


class CorrectedEntry(Input):
    lemma = text()
    pos = text()


class NewDecision(Input):
    label = serializers.ChoiceField(list(LABELS))
    cause = serializers.ChoiceField(Cause.values, required=False)
    correction = CorrectedEntry(required=False, help_text="By default, the annotators' own.")
    last_seen = Whole(required=False, help_text="The case's `last_judgement` as you saw it.")


class NewRemark(Input):
    text = serializers.CharField(max_length=COMMENT_CHARACTERS)


class EvidenceLine(Input):
    keyword = Whole(help_text="That of a concordance line.")


class BulkDecision(Input):
    accept = serializers.ChoiceField(
        list(decisions.IN_BULK),
        help_text="Disputes that have a majority, or items that still lack a judgement.",
    )
    round = round_choice()


class BulkReplySerializer(shape(BulkResult)):  # type: ignore[misc]
    left_out = shape(LeftOut)(
        many=True,
        required=False,
        help_text="Any accepted items that the gold standard will lack.",
    )


class NameDisplay(Input):
    names_hidden = serializers.BooleanField()


class Cases(Endpoint):
    @operation(CaseSerializer, query=CaseQuery, name="list_cases")
    def get(self, campaign_id: int) -> list[Case]:
        """The disagreements, or another list of items, with everybody's labels.

        Annotators get none until the discussion is open. The look is recorded."""
        campaign = campaign_for(self.user, campaign_id, MEMBERS)
        asked = self.query
        seen = sight(self.user, campaign)
        items = listed(seen, asked.get("round", campaign.round), asked["show"], asked["search"])
        return cases(seen, self.page(items.values_list("id", flat=True)))


class OneCase(Endpoint):
    @operation(CaseSerializer, name="get_case")
    def get(self, campaign_id: int, item_id: int) -> Case:
        """An item with its labels, remarks and decisions."""
        seen = sight(self.user, campaign_for(self.user, campaign_id, MEMBERS))
        return cases(seen, [seen.discussed_item(item_id).id])[0]


class Decisions(Endpoint):
    @operation(CaseSerializer, body=NewDecision, name="decide")
    def post(self, campaign_id: int, item_id: int) -> Case:
        """Decide an item.

        For leads. Its judgements and earlier decisions are kept."""
        seen = sight(self.user, campaign_for(self.user, campaign_id, LEADS))
        item, given = seen.discussed_item(item_id), self.body
        if "correction" in given:
            given["correction"] = Correction(**given["correction"])
        decisions.decide(self.user, item, **given)
        return cases(seen, [item.id])[0]


class Remarks(Endpoint):
    @operation(CaseSerializer, body=NewRemark, name="add_remark")
    def post(self, campaign_id: int, item_id: int) -> Case:
        """Add a remark to an item's thread.

        For leads and annotators."""
        seen = sight(self.user, campaign_for(self.user, campaign_id, JUDGES))
        decisions.add_remark(self.user, seen.discussed_item(item_id), self.body["text"])
        return cases(seen, [item_id])[0]


class Evidence(Endpoint):
    @operation(body=EvidenceLine, name="toggle_evidence")
    def post(self, campaign_id: int, item_id: int) -> None:
        """Pin a concordance line for the gold standard, or take your pin off it again.

        For leads."""
        seen = sight(self.user, campaign_for(self.user, campaign_id, LEADS))
        decisions.toggle_evidence(self.user, seen.discussed_item(item_id), self.body["keyword"])


class BulkDecisions(Endpoint):
    @operation(BulkReplySerializer, body=BulkDecision, name="decide_in_bulk")
    def post(self, campaign_id: int) -> dict[str, object]:
        """Settle many items by their majority.

        For leads. Ties are left for you."""
        campaign = campaign_for(self.user, campaign_id, LEADS)
        round = self.body.get("round", campaign.round)
        result = decisions.IN_BULK[self.body["accept"]](self.user, campaign, round)
        left_out = all_left_out(sight(self.user, campaign), round)
        return result._asdict() | ({"left_out": left_out} if left_out else {})


class DiscussionSettings(Endpoint):
    @operation(body=NameDisplay, name="hide_names")
    def put(self, campaign_id: int) -> None:
        """Hide or show who gave which label in the discussion.

        For leads."""
        campaign = campaign_for(self.user, campaign_id, LEADS)
        decisions.hide_names(self.user, campaign, self.body["names_hidden"])
