from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers

from annotation.access import campaign_for
from evaluation.gold.draft import ReleasePreview, preview_release
from evaluation.gold.export import GOLD_TABLES, framenet_file, table_file
from evaluation.gold.reading import (
    ACCEPTED,
    LISTS,
    Attested,
    GoldSummary,
    VersionComparison,
    attested,
    compare_versions,
    gold_for,
    linked,
    listed_entries,
    summary,
    versions_for,
)
from evaluation.gold.release import release
from evaluation.gold.settled import SettledItem
from evaluation.models import GoldStandard
from lexapp.api.endpoint import TABLE_TYPES, ZIP_TYPE, Endpoint, PageQuery, operation
from lexapp.api.inputs import Input, Whole, text
from lexapp.api.rows import RowSerializer
from lexapp.api.shapes import shape
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.typed import COMMENT_CHARACTERS
from lexapp.projects.access import LEADS, READERS, project_for


class GoldSerializer(RowSerializer):
    checksum = serializers.CharField(source="resource.checksum")
    created = serializers.DateTimeField(source="resource.created")

    class Meta:
        model = GoldStandard
        fields = [
            "id",
            "number",
            "project",
            "campaign",
            "resource",
            "reference",
            "note",
            "is_estimate",
            "harvest",
            "unsettled",
            "checksum",
            "created",
            "version",
        ]
        help = {
            "resource": "What a report is scored `against`.",
            "reference": "What it amends.",
            "is_estimate": "Chance alone picked its items.",
            "harvest": "Some items were picked by rank.",
            "unsettled": "How many items it left out.",
            "version": "Of lexapp.",
        }


class SummarisedGoldSerializer(GoldSerializer):
    summary = serializers.SerializerMethodField()

    class Meta(GoldSerializer.Meta):
        fields = [*GoldSerializer.Meta.fields, "summary"]

    @extend_schema_field(shape(GoldSummary))
    def get_summary(self, gold: GoldStandard) -> object:
        return shape(GoldSummary)(summary(gold)).data


class GoldEntrySerializer(serializers.Serializer):
    entry = serializers.IntegerField(source="id", allow_null=True, help_text="Its id in the lexicon.")
    frame = serializers.CharField(source="entry.frame")
    lemma = serializers.CharField(source="entry.lemma")
    pos = serializers.CharField(source="entry.pos")
    accepted = serializers.BooleanField(source="entry.accepted")
    origin = serializers.CharField(source="entry.origin")
    change = serializers.CharField(source="entry.change", help_text="To the lexicon that it amends.")
    items = shape(SettledItem)(many=True, help_text="Those that settled it, with votes and evidence.")


class OpenItemSerializer(serializers.Serializer):
    campaign = serializers.IntegerField(source="campaign_id")
    item = serializers.IntegerField(source="item_id")
    entry = shape(Entry)()
    state = serializers.CharField()


class CorrectedItemSerializer(OpenItemSerializer):
    corrected = shape(Entry)()


class ReleaseDraftSerializer(shape(ReleasePreview, without=("unsettled", "corrected"))):  # type: ignore[misc]
    unsettled = OpenItemSerializer(many=True)
    corrected = CorrectedItemSerializer(many=True)


class GoldQuery(PageQuery):
    campaign = Whole(required=False)


class EntryQuery(PageQuery):
    show = serializers.ChoiceField(list(LISTS), source="name", default=ACCEPTED)
    search = text("A part of the lemma or the frame.")
    origin = text("unanimous, majority, adjudicated, single or reference.")


class ReleaseNote(Input):
    note = text("What is new in this version.", COMMENT_CHARACTERS)


class Release(Endpoint):
    @operation(ReleaseDraftSerializer, name="preview_release")
    def get(self, campaign_id: int) -> ReleasePreview:
        """What a release would hold, and what it would leave out.

        For leads."""
        return preview_release(self.user, campaign_for(self.user, campaign_id, LEADS))

    @operation(GoldSerializer, status=201, body=ReleaseNote, name="release")
    def post(self, campaign_id: int) -> GoldStandard:
        """Release the settled items as a gold standard, which never changes.

        For leads."""
        return release(self.user, campaign_for(self.user, campaign_id, LEADS), self.body["note"])


class GoldStandards(Endpoint):
    @operation(GoldSerializer, query=GoldQuery, name="list_gold_standards")
    def get(self, project_id: int) -> list[GoldStandard]:
        """A project's gold standards, newest first.

        For leads and viewers."""
        versions = project_for(self.user, project_id, READERS).gold_standards.select_related("resource")
        return self.page(versions.filter(**self.query))


class OneGoldStandard(Endpoint):
    @operation(SummarisedGoldSerializer, name="get_gold_standard")
    def get(self, gold_id: int) -> GoldStandard:
        """A gold standard, with its counts.

        For leads and viewers."""
        return gold_for(self.user, gold_id)


class GoldEntries(Endpoint):
    @operation(GoldEntrySerializer, query=EntryQuery, name="list_gold_entries")
    def get(self, gold_id: int) -> list[Attested]:
        """A gold standard's entries.

        For leads and viewers."""
        gold = gold_for(self.user, gold_id)
        entries = listed_entries(gold, **self.query)
        rows = self.page(range(len(entries)))
        return linked(self.user, gold, attested(gold, entries.slice(min(rows, default=0), len(rows))))


class GoldComparison(Endpoint):
    @operation(shape(VersionComparison), name="compare_gold_standards")
    def get(self, gold_id: int, other_id: int) -> VersionComparison:
        """What changed from the older of two versions to the newer.

        For leads and viewers."""
        return compare_versions(*versions_for(self.user, gold_id, other_id))


@extend_schema(parameters=[OpenApiParameter("table", str, "path", enum=list(GOLD_TABLES))])
class GoldExport(Endpoint):
    @operation(files=TABLE_TYPES, name="export_gold_standard")
    def get(self, gold_id: int, table: str, ending: str) -> HttpResponseBase:
        """Download the lexicon, its changes to the reference, or every settled item.

        For leads and viewers."""
        return table_file(gold_for(self.user, gold_id), table, ending)


class GoldFrameNet(Endpoint):
    @operation(files=ZIP_TYPE, name="export_gold_framenet")
    def get(self, gold_id: int) -> HttpResponseBase:
        """Download a frame lexicon as FrameNet XML.

        For leads and viewers."""
        return framenet_file(gold_for(self.user, gold_id))
