from typing import Any

from django.http import Http404, HttpResponseBase
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.models import Campaign
from evaluation.reports.choosing import entries_behind, judge_the_rest, report_for
from evaluation.reports.downloads import as_file, as_json
from evaluation.reports.drawing import MEDIA_TYPES
from evaluation.reports.exhibits import Exhibit, Line, Series, Table
from evaluation.reports.frames.mapping import FrameName, frame_names, map_frames, mapped_project_for
from evaluation.reports.report import Report
from lexapp.accounts.models import User
from lexapp.api.endpoint import TABLE_TYPES, Endpoint, PageQuery, operation
from lexapp.api.endpoints.campaigns import CampaignSerializer
from lexapp.api.inputs import Input, Names, Whole, text
from lexapp.api.shapes import shape
from lexapp.errors import InputError
from lexapp.lexicons.lexicon import Entry
from lexapp.pages.rendering import download
from lexapp.projects.access import LEADS, READERS, project_for
from lexapp.projects.models import Project


def _texts(help_text: str | None = None, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text, **options)


class SectionSerializer(serializers.Serializer):
    id = serializers.CharField()
    title = serializers.CharField()
    exhibits = _texts("The names of its tables and figures.")


class ReportSerializer(serializers.Serializer):
    run = serializers.IntegerField(source="run.id")
    against = serializers.IntegerField(source="against.id")
    scope = serializers.CharField(source="assessment.scope")
    warnings = _texts("What a reader must know before any figure.", source="assessment.warnings")
    unjudged = serializers.SerializerMethodField(help_text="How many items a follow-up would ask about.")
    sections = SectionSerializer(many=True)
    settings = _texts("What the table `paired` can compare.", source="entrants")
    methods = serializers.CharField(help_text="A paragraph for a paper, with settings and checksums.")

    def get_unjudged(self, report: Report) -> int:
        return len(report.assessment.unjudged)


@extend_schema_field(
    {"oneOf": [{"type": ["string", "number", "null"]}, {"$ref": "#/components/schemas/Estimate"}]}
)
class _Cell(serializers.JSONField):
    pass


class ColumnSerializer(serializers.Serializer):
    id = serializers.CharField()
    title = serializers.CharField()
    group = serializers.CharField()
    explanation = serializers.CharField()
    published = serializers.BooleanField(help_text="It holds a paper's figures, measured on other data.")


class RowSerializer(serializers.Serializer):
    id = serializers.CharField()
    title = serializers.CharField()
    unavailable = serializers.CharField(help_text="Why it has no figures.")
    values = serializers.DictField(child=_Cell(), help_text="By column id. Shares run from 0 to 1.")
    listings = _texts("The counts whose entries can be listed.")


class ExhibitSerializer(serializers.Serializer):
    type = serializers.ChoiceField(["table", "figure", "absent"])
    title = serializers.CharField()
    scope = serializers.CharField(required=False, help_text="What was counted.")
    notes = _texts(required=False)
    finding = serializers.CharField(required=False, help_text="Table.")
    columns = ColumnSerializer(many=True, required=False, help_text="Table.")
    rows = RowSerializer(many=True, required=False, help_text="Table.")
    series = shape(Series)(many=True, required=False, help_text="Figure: precision against recall.")
    advice = serializers.CharField(required=False, help_text="Absent: what the project lacks for it.")


class CountedEntrySerializer(serializers.Serializer):
    entry = shape(Entry)()
    label = serializers.CharField(help_text="In the gold standard.")
    run = serializers.IntegerField(source="run_id", allow_null=True)
    row = serializers.IntegerField(source="candidate_row", allow_null=True)


class Choice(Input):
    run = Whole(
        1, required=False, help_text="By default, that of the best gold standard, or else the newest."
    )
    against = Whole(1, required=False, help_text="The resource id of a reference or a gold standard.")


class ExhibitQuery(Choice):
    first = text("For `paired`: one of the report's `settings`.")
    second = text("For `paired`: the other.")


class ListingQuery(PageQuery, ExhibitQuery):
    row = serializers.CharField(help_text="The row's id.")
    listing = serializers.CharField(help_text="One of its `listings`, such as false_positives.")


class FrameMapping(Input):
    frames = Names(
        child=serializers.CharField(allow_blank=True),
        help_text="A reference's names, each with FrameNet's. An empty one withdraws your mapping.",
    )


class OneReport(Endpoint):
    @operation(ReportSerializer, query=Choice, name="get_report")
    def get(self, project_id: int) -> Report:
        """The contents of the report on a run against a reference or gold standard.

        For leads and viewers."""
        return _report(self.user, project_for(self.user, project_id, READERS), self.query)


class OneExhibit(Endpoint):
    @operation(ExhibitSerializer, query=ExhibitQuery, name="get_exhibit")
    def get(self, project_id: int, name: str) -> dict[str, Any]:
        """A table or figure of a report.

        For leads and viewers. Precision, recall and F are in `default` for frames, `scores` for valency."""
        return as_json(_exhibit(self.user, project_for(self.user, project_id, READERS), name, self.query))


class ExhibitExport(Endpoint):
    @operation(
        query=ExhibitQuery,
        files=TABLE_TYPES | MEDIA_TYPES | {"tex": "application/x-tex"},
        name="export_exhibit",
    )
    def get(self, project_id: int, name: str, ending: str) -> HttpResponseBase:
        """Download a table or figure.

        For leads and viewers. `tex` is for tables, `svg` and `pdf` are for figures."""
        exhibit = _exhibit(self.user, project_for(self.user, project_id, READERS), name, self.query)
        file = as_file(exhibit, name, ending)
        return download(name, ending, file.media_type, [file.content])


class ExhibitEntries(Endpoint):
    @operation(CountedEntrySerializer, query=ListingQuery, name="list_counted_entries")
    def get(self, project_id: int, name: str) -> list[Line]:
        """The true positives, false positives or misses behind a count.

        For leads and viewers. It is recorded that you have seen the filters' verdicts."""
        table = _exhibit(self.user, project_for(self.user, project_id, READERS), name, self.query)
        if not isinstance(table, Table):
            raise Http404
        return self.page(entries_behind(self.user, table, self.query["row"], self.query["listing"])[1])


class FollowUp(Endpoint):
    @operation(CampaignSerializer, body=Choice, name="follow_up")
    def post(self, project_id: int) -> Campaign:
        """Open a campaign on what a run has unjudged in a gold standard's sample.

        For leads. Its release keeps the earlier decisions."""
        project = project_for(self.user, project_id, LEADS)
        return judge_the_rest(self.user, _report(self.user, project, self.body))


class FrameNames(Endpoint):
    @operation(shape(FrameName), query=PageQuery, name="list_frame_names")
    def get(self, project_id: int) -> list[FrameName]:
        """The references' frames that FrameNet lacks under that name.

        For leads and viewers of a frame project."""
        return self.page(frame_names(mapped_project_for(self.user, project_id, READERS)))

    @operation(body=FrameMapping, name="map_frames")
    def post(self, project_id: int) -> None:
        """Say which FrameNet frames they are scored as.

        For leads."""
        map_frames(self.user, mapped_project_for(self.user, project_id, LEADS), self.body["frames"])


def _report(user: User, project: Project, choice: dict[str, Any]) -> Report:
    report = report_for(user, project, choice.get("run"), choice.get("against"))
    if report is None:
        raise InputError("A report needs a finished run, and a reference or a gold standard.")
    return report


def _exhibit(user: User, project: Project, name: str, asked: dict[str, Any]) -> Exhibit:
    return _report(user, project, asked).exhibit(name, asked["first"], asked["second"])
