from dataclasses import fields
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.access import campaign_for
from annotation.models import Campaign, CampaignState, Guidelines
from annotation.planning import campaigns, progress
from annotation.planning.creation import create_campaign
from annotation.planning.guidelines import GUIDELINES_CHARACTERS, edit_guidelines, queue_again
from annotation.planning.plans import CampaignDraft, Plan, draft_campaign
from annotation.planning.removal import delete_campaign
from annotation.planning.sampling import DESIGNS, Bands, Cells, Chosen, FollowUp, GroupDesign
from annotation.queue.readings import note_reading
from lexapp.accounts.models import User
from lexapp.api.endpoint import Endpoint, PageQuery, operation
from lexapp.api.endpoints.projects import UserSerializer
from lexapp.api.inputs import (
    JUDGED_ROUNDS,
    Input,
    Whole,
    flag,
    option_field,
    require_among,
    text,
    with_objects,
)
from lexapp.api.rows import RowSerializer
from lexapp.api.shapes import shape
from lexapp.options import options_of
from lexapp.projects.access import LEADS, MEMBERS, READERS, project_for
from lexapp.projects.kinds import LABELS
from lexapp.projects.models import Project, Run

_PLAN = options_of(Plan)
_STEPS = {
    "open_discussion": campaigns.open_discussion,
    "start_main_round": campaigns.start_main_round,
    "close": campaigns.close,
    "reopen": campaigns.reopen,
}


class CampaignSerializer(RowSerializer):
    round = serializers.ChoiceField(JUDGED_ROUNDS)
    open_rounds = serializers.ListField(child=serializers.CharField(), help_text="Those open for discussion.")

    class Meta:
        model = Campaign
        fields = [
            "id",
            "project",
            "run",
            "name",
            "state",
            "round",
            "open_rounds",
            "item_count",
            "seat_count",
            "answer_count",
            "created",
        ]
        help = {
            "item_count": "In the current round, as are the next two.",
            "seat_count": "The answers that are needed.",
        }


class ShareSerializer(shape(progress.Share, without=("is_judge",))):  # type: ignore[misc]
    user = UserSerializer()
    judges = serializers.BooleanField(source="is_judge")


class ProgressSerializer(RowSerializer):
    sampling = serializers.DictField()
    strata = serializers.DictField(child=serializers.IntegerField())
    judges = serializers.IntegerField(source="people_per_item")
    shares = serializers.SerializerMethodField()
    stranded = serializers.SerializerMethodField(
        help_text="Items that need an answer which nobody is left to give."
    )

    class Meta:
        model = Campaign
        fields = [
            "purpose",
            "sampling",
            "random_sample",
            "strata",
            "seed",
            "judges",
            "shared_percent",
            "follows",
            "shares",
            "stranded",
        ]
        help = {"random_sample": "Only then do its items estimate the run's quality."}

    @extend_schema_field(ShareSerializer(many=True))
    def get_shares(self, campaign: Campaign) -> Any:
        return ShareSerializer(progress.shares(campaign), many=True).data

    def get_stranded(self, campaign: Campaign) -> int:
        return progress.stranded(campaign).count()


class DraftSerializer(serializers.Serializer):
    item_count = serializers.IntegerField()
    carried_count = serializers.IntegerField(help_text="Items that get the lexicon's verdict, and no judges.")
    practice_count = serializers.IntegerField()
    pilot_count = serializers.IntegerField()
    judgement_count = serializers.IntegerField()
    groups = serializers.SerializerMethodField(help_text="Items for each frame or verb.")
    hours = serializers.ListField(child=serializers.FloatField(), help_text="The work, at best and worst.")

    def get_groups(self, draft: CampaignDraft) -> dict[str, int]:
        return dict(draft.groups)


class GuidelinesSerializer(RowSerializer):
    class Meta:
        model = Guidelines
        fields = ["version", "text", "created"]
        help = {"text": "Markdown."}


class CampaignQuery(PageQuery):
    state = serializers.ChoiceField(CampaignState.values, required=False)
    run = Whole(required=False)
    name = serializers.CharField(required=False)


class Sampling(Input):
    design = serializers.ChoiceField([name for name in DESIGNS if name != FollowUp.id])
    size = Whole(1, required=False, help_text="random: frames or verbs. random_items, harvest: candidates.")
    per_band = option_field(options_of(Bands)["per_band"])
    additions = option_field(options_of(Bands)["additions"])
    second_run = Whole(required=False, help_text="bands: draw only frames in the same band in this run too.")
    verbs = option_field(options_of(Cells)["verbs"], "cells: how many verbs.")
    names = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="chosen, harvest: the frames or verbs."
    )
    words = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="harvest: the lemmas."
    )
    kept_only = option_field(options_of(GroupDesign)["kept_only"])
    reference = Whole(required=False, help_text="Valency: the lexicon that the gold standard amends.")
    compared = serializers.ListField(
        child=Whole(), required=False, max_length=100, help_text="Valency: more lexicons to take items from."
    )


class CampaignName(Input):
    name = serializers.CharField(max_length=200)


class NewCampaign(CampaignName):
    run = Whole()
    sample = Sampling()
    judges = option_field(_PLAN["judges"])
    shared_percent = option_field(
        _PLAN["shared_percent"], "The items that `judges` people judge; the rest get one."
    )
    afresh = option_field(_PLAN["afresh"])
    lead_judges = option_field(_PLAN["lead_judges"])
    practice_items = option_field(_PLAN["practice_items"])
    practice_from = Whole(required=False, help_text="The campaign that settled the practice items.")
    pilot_items = option_field(_PLAN["pilot_items"])
    seed = option_field(_PLAN["seed"])
    guidelines = text("Markdown; empty for the default.", GUIDELINES_CHARACTERS)


class Step(Input):
    step = serializers.ChoiceField(list(_STEPS))


class NewGuidelines(Input):
    text = serializers.CharField(max_length=GUIDELINES_CHARACTERS, help_text="Markdown.")
    replaces = Whole(
        required=False, help_text="The version that you edited. Refused if there is a newer one."
    )


class JudgeAgain(Input):
    labels = serializers.ListField(child=serializers.ChoiceField(list(LABELS)), required=False)
    groups = serializers.ListField(
        child=serializers.CharField(), required=False, max_length=5000, help_text="Frames or verbs."
    )
    unsure_only = flag()


class Campaigns(Endpoint):
    @operation(CampaignSerializer, query=CampaignQuery, name="list_campaigns")
    def get(self, project_id: int) -> list[Campaign]:
        """A project's campaigns, newest first."""
        listed = project_for(self.user, project_id, MEMBERS).campaigns.ready()
        return self.page(listed.filter(**self.query))

    @operation(CampaignSerializer, status=201, body=NewCampaign, name="create_campaign")
    def post(self, project_id: int) -> Campaign:
        """Sample a run's candidates and open a campaign on them.

        For leads."""
        project = project_for(self.user, project_id, LEADS)
        return create_campaign(self.user, *_planned(self.user, project, self.body))


class CampaignTrial(Endpoint):
    @operation(DraftSerializer, body=NewCampaign, name="preview_campaign")
    def post(self, project_id: int) -> CampaignDraft:
        """What a campaign would hold.

        For leads. Nothing is stored."""
        project = project_for(self.user, project_id, LEADS)
        return draft_campaign(self.user, *_planned(self.user, project, self.body))


class OneCampaign(Endpoint):
    @operation(CampaignSerializer, name="get_campaign")
    def get(self, campaign_id: int) -> Campaign:
        """A campaign."""
        return campaign_for(self.user, campaign_id, MEMBERS)

    @operation(CampaignSerializer, body=CampaignName, name="rename_campaign")
    def put(self, campaign_id: int) -> Campaign:
        """Rename a campaign.

        For leads."""
        campaign = campaign_for(self.user, campaign_id, LEADS)
        campaigns.rename_campaign(self.user, campaign, self.body["name"])
        return campaign

    @operation(name="delete_campaign")
    def delete(self, campaign_id: int) -> None:
        """Delete a campaign that holds no judgement.

        For leads."""
        delete_campaign(self.user, campaign_for(self.user, campaign_id, LEADS))


class CampaignProgress(Endpoint):
    @operation(ProgressSerializer, name="get_progress")
    def get(self, campaign_id: int) -> Campaign:
        """How a campaign was sampled, and how far each person has come.

        For leads and viewers. It tells no label."""
        return campaign_for(self.user, campaign_id, READERS)


class CampaignStep(Endpoint):
    @operation(CampaignSerializer, body=Step, name="advance_campaign")
    def post(self, campaign_id: int) -> Campaign:
        """Open the discussion, start the main round, close or reopen.

        For leads. Opening the discussion shows everybody's labels and cannot be undone."""
        campaign = campaign_for(self.user, campaign_id, LEADS)
        _STEPS[self.body["step"]](self.user, campaign)
        return campaign


class CampaignGuidelines(Endpoint):
    @operation(GuidelinesSerializer, query=PageQuery, name="list_guidelines")
    def get(self, campaign_id: int) -> list[Guidelines]:
        """The versions of the guidelines, newest first.

        You then count as having seen the first of them."""
        versions = self.page(campaign_for(self.user, campaign_id, MEMBERS).guidelines.all())
        if versions:
            note_reading(self.user, versions[0])
        return versions

    @operation(GuidelinesSerializer, body=NewGuidelines, name="edit_guidelines")
    def post(self, campaign_id: int) -> Guidelines:
        """Add a version of the guidelines.

        For leads."""
        return edit_guidelines(self.user, campaign_for(self.user, campaign_id, LEADS), **self.body)


class QueueAgain(Endpoint):
    @operation(body=JudgeAgain, name="queue_again")
    def post(self, campaign_id: int) -> None:
        """Hand answers not given under the newest guidelines back to those who gave them.

        For leads. Each field narrows the choice."""
        queue_again(self.user, campaign_for(self.user, campaign_id, LEADS), **self.body)


def _planned(user: User, project: Project, body: dict[str, Any]) -> tuple[Run, Plan]:
    given = with_objects(body, run=project.runs.all(), practice_from=project.campaigns.all())
    lexicons, led = project.resources.lexicons(), Run.objects.led_by(user)
    settings = with_objects(given.pop("sample"), second_run=led, reference=lexicons, compared=lexicons)
    design = DESIGNS[settings.pop("design")]
    require_among(settings, [each.name for each in fields(design)], f"The design `{design.id}`")
    if design is Chosen:
        settings.setdefault("names", [])
    return given.pop("run"), Plan(design=design(**settings), **given)
