from collections.abc import Iterable
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.lexicon_sight import entry_for
from evaluation.gold.dossier import Dossier
from evaluation.gold.voices import HistoryStep
from lexapp.api.endpoint import Endpoint, operation
from lexapp.api.inputs import Input, Whole, text
from lexapp.api.rows import RowSerializer
from lexapp.api.shapes import shape
from lexapp.entries import editing
from lexapp.entries.models import LexiconEntry
from lexapp.lexicons.articles import Pattern
from lexapp.lexicons.patterns import RoleSpan
from lexapp.lexicons.typed import COMMENT_CHARACTERS
from lexapp.projects.access import LEADS

OVERTAKEN = {409: "Someone else has changed that meanwhile. Read the entry again."}


class LexiconEntrySerializer(RowSerializer):
    filed_under = serializers.IntegerField(
        source="filed_under_id",
        allow_null=True,
        help_text="The entry that a merged or corrected form belongs to.",
    )
    conflict = serializers.IntegerField(
        source="conflict_id", allow_null=True, help_text="The step whose verdict contradicts a lead's edit."
    )

    class Meta:
        model = LexiconEntry
        fields = ["id", "frame", "lemma", "pos", "status", "definition", "note", "filed_under", "conflict"]
        help = {"note": "On its usage."}


def _spans() -> serializers.ListField:
    return serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))


class ExampleSerializer(serializers.Serializer):
    run = serializers.IntegerField()
    keyword = serializers.IntegerField()
    text = serializers.CharField()
    spans = _spans()
    english = serializers.CharField()
    english_spans = _spans()
    source = serializers.CharField()
    automatic = serializers.BooleanField(help_text="Nobody chose it.")
    labels = shape(RoleSpan)(many=True, help_text="Its arguments. One may have no role.")
    corrected = serializers.BooleanField(help_text="A lead has set its roles. Any others are automatic.")


def example_rows(lines: Iterable[tuple[Any, ...]]) -> list[dict[str, Any]]:
    return [{"run": run.id, "keyword": hit.keyword, **example._asdict()} for example, run, hit in lines]


class DossierSerializer(serializers.Serializer):
    revision = serializers.IntegerField(help_text="Send it back with an edit.")
    wording = serializers.CharField(
        source="illustrated.article.wording", help_text="A valency frame in words."
    )
    frequency = serializers.IntegerField(
        source="illustrated.article.frequency", allow_null=True, help_text="Its lines."
    )
    word_uses = serializers.IntegerField(allow_null=True)
    translations = serializers.ListField(
        source="illustrated.article.translations", child=serializers.CharField()
    )
    examples = serializers.SerializerMethodField()
    patterns = shape(Pattern, ("sentences",))(source="illustrated.roles.patterns", many=True)
    run = serializers.IntegerField(
        source="run.id", allow_null=True, help_text="The one that gives its concordance."
    )
    variants = LexiconEntrySerializer(many=True)
    history = shape(HistoryStep)(many=True)

    def get_fields(self) -> dict[str, serializers.Field]:
        own = LexiconEntrySerializer().get_fields()
        for name, field in own.items():
            field.source = f"entry.{field.source or name}"
        return own | super().get_fields()

    @extend_schema_field(ExampleSerializer(many=True))
    def get_examples(self, dossier: Dossier) -> Any:
        return ExampleSerializer(example_rows(dossier.illustrated.examples), many=True).data


class Reason(Input):
    comment = text("For the history.", COMMENT_CHARACTERS)


class NewEntry(Reason):
    frame = serializers.CharField(max_length=300)
    lemma = serializers.CharField(max_length=300)
    pos = text(max_length=20)
    definition = text(max_length=COMMENT_CHARACTERS)
    note = text(max_length=COMMENT_CHARACTERS)


class EntryEdit(Reason):
    revision = Whole(help_text="As you read it. A field that someone has changed since is not overwritten.")

    def get_fields(self) -> dict[str, serializers.Field]:
        optional: dict[str, Any] = {"required": False, "allow_blank": True, "max_length": COMMENT_CHARACTERS}
        return super().get_fields() | {name: serializers.CharField(**optional) for name in editing.FIELDS}


class Merge(Reason):
    into = Whole(help_text="The entry that stays.")


class Settlement(Reason):
    conflict = Whole(help_text="As you read it.")
    take_verdict = serializers.BooleanField(help_text="False keeps the lead's edit.")


class OneEntry(Endpoint):
    @operation(DossierSerializer, name="get_entry")
    def get(self, entry_id: int) -> Dossier:
        """An entry, with its examples and history.

        For all members. `runs/ID/concordance/` gives its lines."""
        return Dossier.of(*entry_for(self.user, entry_id))

    @operation(DossierSerializer, body=EntryEdit, refusals=OVERTAKEN, name="edit_entry")
    def patch(self, entry_id: int) -> Dossier:
        """Correct an entry, or write its definition or usage note.

        For leads. It keeps its id."""
        seen, entry = entry_for(self.user, entry_id, LEADS)
        editing.edit_entry(self.user, entry, **self.body)
        return Dossier.of(seen, entry)


class EntryMerge(Endpoint):
    @operation(DossierSerializer, body=Merge, refusals=OVERTAKEN, name="merge_entry")
    def post(self, entry_id: int) -> Dossier:
        """Merge an entry into another, which is returned.

        For leads."""
        (seen, entry), given = entry_for(self.user, entry_id, LEADS), self.body
        editing.merge_entries(self.user, entry, into := seen.entry(given["into"]), given["comment"])
        return Dossier.of(seen, into)


class EntryRetirement(Endpoint):
    @operation(DossierSerializer, body=Reason, name="retire_entry")
    def post(self, entry_id: int) -> Dossier:
        """Take an entry out of the lexicon.

        For leads."""
        seen, entry = entry_for(self.user, entry_id, LEADS)
        editing.retire_entry(self.user, entry, **self.body)
        return Dossier.of(seen, entry)


class EntryRestoration(Endpoint):
    @operation(DossierSerializer, body=Reason, name="restore_entry")
    def post(self, entry_id: int) -> Dossier:
        """Bring in an entry that was retired, merged or rejected.

        For leads."""
        seen, entry = entry_for(self.user, entry_id, LEADS)
        editing.restore_entry(self.user, entry, **self.body)
        return Dossier.of(seen, entry)


class ConflictSettlement(Endpoint):
    @operation(DossierSerializer, body=Settlement, refusals=OVERTAKEN, name="settle_conflict")
    def post(self, entry_id: int) -> Dossier:
        """Choose between a lead's edit and the verdict that contradicts it.

        For leads."""
        seen, entry = entry_for(self.user, entry_id, LEADS)
        editing.settle_conflict(self.user, entry, **self.body)
        return Dossier.of(seen, entry)


class EntryExample(Endpoint):
    @operation(DossierSerializer, refusals=OVERTAKEN, name="choose_example")
    def put(self, entry_id: int, run_id: int, keyword: int) -> Dossier:
        """Make a line of a run's concordance an example.

        For leads."""
        return self._set(entry_id, run_id, keyword, True)

    @operation(DossierSerializer, refusals=OVERTAKEN, name="remove_example")
    def delete(self, entry_id: int, run_id: int, keyword: int) -> Dossier:
        """Take an example off.

        For leads."""
        return self._set(entry_id, run_id, keyword, False)

    def _set(self, entry_id: int, run_id: int, keyword: int, chosen: bool) -> Dossier:
        seen, entry = entry_for(self.user, entry_id, LEADS)
        editing.set_example(
            self.user, entry, get_object_or_404(seen.project.runs.finished(), id=run_id), keyword, chosen
        )
        return Dossier.of(seen, entry)
