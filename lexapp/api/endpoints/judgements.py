"""Everybody's judgements: listed, exported and imported."""

from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework import parsers, serializers

from annotation.access import campaign_for
from annotation.imports import importing
from annotation.imports.plan import ImportOptions, ImportPreview
from annotation.imports.withdrawal import withdraw_import
from annotation.models import Judgement, JudgementImport, Round
from annotation.visibility import sight
from evaluation.agreement.export import judgement_download
from lexapp.accounts.models import User
from lexapp.api.endpoint import TABLE_TYPES, Endpoint, PageQuery, operation
from lexapp.api.endpoints.judging import JudgementSerializer
from lexapp.api.endpoints.projects import UserSerializer
from lexapp.api.inputs import Input, Names, Whole, flag
from lexapp.api.rows import RowSerializer
from lexapp.api.shapes import shape
from lexapp.judgements.questions import Remedy, answered_at
from lexapp.judgements.table import Layout
from lexapp.pages.rendering import table_download
from lexapp.projects.access import LEADS, READERS
from lexapp.projects.kinds import LABELS


class SignedJudgementSerializer(JudgementSerializer):
    annotator = UserSerializer()

    class Meta:
        model = Judgement
        fields = [*JudgementSerializer.Meta.fields, "annotator", "independent", "seen_in"]
        help = {
            "independent": "Given before they could see anyone else's label.",
            "seen_in": "Where they could see another's label, if it is not independent.",
        }


class ImportSerializer(RowSerializer):
    class Meta:
        model = JudgementImport
        fields = ["id", "name", "checksum", "stored", "created", "withdrawn"]
        help = {
            "stored": "Judgements added; null until confirmed.",
            "withdrawn": "Since then its judgements do not count.",
        }


class ImportPreviewSerializer(shape(ImportPreview)):  # type: ignore[misc]
    ready = serializers.BooleanField(
        help_text="It has judgements to add, and every label and person is known."
    )


class JudgementQuery(PageQuery):
    annotator = Whole(required=False)
    item = Whole(required=False)
    label = serializers.ChoiceField(list(LABELS), required=False)
    round = serializers.ChoiceField(Round.values, source="item__round", required=False)
    frame = serializers.CharField(source="item__frame", required=False)
    lemma = serializers.CharField(source="item__lemma", required=False)
    after = Whole(
        source="id__gt", required=False, help_text="Only those newer than the judgement of this id."
    )


class Anonymity(Input):
    anonymised = flag("Number the annotators in place of their names, in comments too.")


class TableUpload(Input):
    table = serializers.FileField(
        help_text="CSV, TSV or XLSX, with a column per annotator or a row per judgement."
    )


def _names(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), required=False, help_text=help_text)


class TableReading(Input):
    item = _names("The columns that say what was judged.")
    annotators = _names("Their columns, if each has one.")
    annotator = serializers.CharField(required=False, help_text="Who judged, with a row per judgement.")
    label = serializers.CharField(required=False, help_text="The label, with a row per judgement.")
    annotators_in_rows = flag("Each row is an annotator, and each column an item.")
    comments = _names("Columns of comments, whatever they are called.")
    ignore = _names("Columns to leave out.")
    no_answer = _names("Values that are no label.")
    labels = Names(
        child=serializers.CharField(),
        required=False,
        help_text="The table's labels, with ours or with `no_answer`.",
    )
    people = Names(
        child=Whole(), required=False, help_text="Its names, with a user's id, or 0 for no account."
    )
    names = Names(
        child=serializers.CharField(max_length=150),
        required=False,
        help_text="Its names or headings, with the person's own name. Each in `unnamed` needs this or `people`.",
    )


class Judgements(Endpoint):
    @operation(SignedJudgementSerializer, query=JudgementQuery, name="list_judgements")
    def get(self, campaign_id: int) -> list[Judgement]:
        """Every answer that you may see, oldest first, with those that were replaced, but none that was withdrawn.

        For leads and viewers. The look is recorded: your later answers on these items are not independent."""
        campaign = campaign_for(self.user, campaign_id, READERS)
        wanted = self.query
        judgements = sight(self.user, campaign).judgements.select_related("item", "annotator")
        return self.page(judgements.filter(**wanted).order_by("id"))


class JudgementExport(Endpoint):
    @operation(query=Anonymity, files=TABLE_TYPES, name="export_judgements")
    def get(self, campaign_id: int, ending: str) -> HttpResponseBase:
        """Download the raw judgements.

        For leads and viewers."""
        campaign = campaign_for(self.user, campaign_id, READERS)
        title, table = judgement_download(self.user, campaign, **self.query)
        return table_download(title, ending, *table)


class Imports(Endpoint):
    parser_classes = [parsers.MultiPartParser]

    @operation(ImportSerializer, query=PageQuery, name="list_imports")
    def get(self, campaign_id: int) -> list[JudgementImport]:
        """The tables of judgements that were uploaded.

        For leads."""
        return self.page(campaign_for(self.user, campaign_id, LEADS).imports.all())

    @operation(ImportSerializer, status=201, body=TableUpload, name="upload_judgements")
    def post(self, campaign_id: int) -> JudgementImport:
        """Upload judgements that were made elsewhere.

        For leads. Nothing is added until you confirm the import."""
        campaign = campaign_for(self.user, campaign_id, LEADS)
        table = self.body["table"]
        return importing.upload_judgements(self.user, campaign, table.name, table.chunks())


class OneImport(Endpoint):
    @operation(name="discard_import")
    def delete(self, campaign_id: int, import_id: int) -> None:
        """Discard a table that was not confirmed.

        For leads."""
        importing.discard_import(self.user, _upload(self.user, campaign_id, import_id))


class ImportTrial(Endpoint):
    @operation(ImportPreviewSerializer, body=TableReading, name="preview_import")
    def post(self, campaign_id: int, import_id: int) -> ImportPreview:
        """What an import would add.

        For leads. Name columns, labels or people only where the table leaves them unclear."""
        upload = _upload(self.user, campaign_id, import_id)
        with answered_at(_fields):
            return importing.preview_import(self.user, upload, _options(self.body))


class ImportConfirmation(Endpoint):
    @operation(ImportSerializer, body=TableReading, name="confirm_import")
    def post(self, campaign_id: int, import_id: int) -> JudgementImport:
        """Store a table's judgements.

        For leads. Send what you sent for the preview."""
        upload = _upload(self.user, campaign_id, import_id)
        with answered_at(_fields):
            importing.confirm_import(self.user, upload, _options(self.body))
        return upload


class ImportWithdrawal(Endpoint):
    @operation(ImportSerializer, name="withdraw_import")
    def post(self, campaign_id: int, import_id: int) -> JudgementImport:
        """Withdraw a confirmed import.

        For leads. Its judgements stay on record but no longer count, and those that they replaced count again."""
        upload = _upload(self.user, campaign_id, import_id)
        withdraw_import(self.user, upload)
        return upload


def _fields(remedy: Remedy) -> str | None:
    offered = set(remedy.settings) <= set(TableReading().fields)
    return ", ".join(f"`{setting}`" for setting in remedy.settings) if offered else None


def _upload(user: User, campaign_id: int, import_id: int) -> JudgementImport:
    return get_object_or_404(campaign_for(user, campaign_id, LEADS).imports, id=import_id)


def _options(given: dict[str, Any]) -> ImportOptions:
    labels, people, names = (given.pop(name, {}) for name in ("labels", "people", "names"))
    return ImportOptions(Layout(**given), labels, people, names)
