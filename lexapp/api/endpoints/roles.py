from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation.lexicon_sight import entry_for, lexicon_sight
from annotation.valency_beside import ValencyBeside, valency_beside
from evaluation.gold.dossier import Dossier
from lexapp.api.endpoint import Endpoint, PageQuery, operation
from lexapp.api.endpoints.entries import OVERTAKEN, DossierSerializer, ExampleSerializer, Reason, example_rows
from lexapp.api.endpoints.lexicon import FrameQuery
from lexapp.api.inputs import Input, Whole, text
from lexapp.api.jobs import JobSerializer
from lexapp.api.shapes import shape
from lexapp.entries.articles import illustrated
from lexapp.entries.models import PatternRun
from lexapp.entries.roles.comparing import Comparison, comparison
from lexapp.entries.roles.correcting import VERDICTS, correct_roles, judge_pattern, sense_of
from lexapp.entries.roles.starting import cancel_patterns, start_patterns
from lexapp.lexicons.patterns import RoleSpan
from lexapp.projects.access import LEADS, READERS, project_for


class PatternRunSerializer(JobSerializer):
    counts = serializers.DictField(child=serializers.IntegerField())

    class Meta:
        model = PatternRun
        fields = [
            *(name for name in JobSerializer.Meta.fields if name not in ("name", "checksum")),
            *("counts", "parser", "encoder"),
        ]
        help = JobSerializer.Meta.help


class NewPatternRun(Input):
    use_encoder = serializers.BooleanField(default=True, help_text="If it has been fetched.")


class LinesQuery(PageQuery):
    pattern = text("Only the lines of this pattern.", 2000)
    role = text("Only the lines that count for this role.", 300)
    slot = text("With `role`: only where it has this slot.", 300)


class PatternJudgement(Reason):
    pattern = serializers.CharField()
    verdict = serializers.ChoiceField(list(VERDICTS), help_text="`open` takes an earlier one back.")


class TypedRoleSpan(Input):
    role = serializers.CharField(allow_blank=True, help_text="Empty for the pronoun in `DUMMY:REFL`.")
    start = Whole(0)
    end = Whole(0)
    slot = serializers.CharField(max_length=100, help_text="Such as `SUJ:NP`, or just a preposition.")


class TypedRoles(Reason):
    revision = Whole(0, help_text="The entry's, as you read it.")
    labels = TypedRoleSpan(many=True, allow_null=True, help_text="Null brings the automatic ones back.")


class Patterns(Endpoint):
    @operation(PatternRunSerializer, name="get_pattern_run")
    def get(self, project_id: int) -> PatternRun:
        """The latest search for valence patterns.

        For leads and viewers."""
        if latest := project_for(self.user, project_id, READERS).pattern_runs.first():
            return latest
        raise Http404

    @operation(PatternRunSerializer, status=202, body=NewPatternRun, name="find_patterns")
    def post(self, project_id: int) -> PatternRun:
        """Find the roles and valence patterns of every sense.

        For leads. Ask for the search until it is no longer active."""
        return start_patterns(self.user, project_for(self.user, project_id, LEADS), **self.body)

    @operation(name="cancel_patterns")
    def delete(self, project_id: int) -> None:
        """Cancel the search that is at work.

        For leads."""
        cancel_patterns(self.user, project_for(self.user, project_id, LEADS))


class EntryLines(Endpoint):
    @operation(ExampleSerializer, query=LinesQuery, name="list_entry_lines")
    def get(self, entry_id: int) -> list[dict[str, Any]]:
        """The lines behind a sense's patterns, with their roles.

        For all members."""
        sense = sense_of(entry_for(self.user, entry_id)[1])
        return example_rows(self.page(sense.roles.quoted(**self.query)))


class EntryPattern(Endpoint):
    @operation(DossierSerializer, body=PatternJudgement, refusals=OVERTAKEN, name="judge_pattern")
    def post(self, entry_id: int) -> Dossier:
        """Confirm or reject a pattern.

        For leads."""
        seen, entry = entry_for(self.user, entry_id, LEADS)
        judge_pattern(self.user, entry, **self.body)
        return Dossier.of(seen, entry)


class LineRoles(Endpoint):
    @operation(DossierSerializer, body=TypedRoles, refusals=OVERTAKEN, name="correct_roles")
    def put(self, entry_id: int, run_id: int, keyword: int) -> Dossier:
        """Set the roles of a line.

        For leads. Any use of the entry's word will do."""
        seen, entry = entry_for(self.user, entry_id, LEADS)
        run, given = get_object_or_404(seen.project.runs.finished(), id=run_id), self.body
        labels = given["labels"] and [RoleSpan(**each) for each in given["labels"]]
        correct_roles(self.user, entry, run, keyword, given["revision"], labels, given["comment"])
        return Dossier.of(seen, entry)


class EntryValency(Endpoint):
    @operation(shape(ValencyBeside), query=PageQuery, name="compare_with_valency")
    def get(self, entry_id: int) -> list[ValencyBeside]:
        """A sense's patterns beside the verb's frames in your valency projects of this language.

        For all members."""
        seen, entry = entry_for(self.user, entry_id)
        return self.page(valency_beside(seen, illustrated(seen.project, seen.listed().filter(id=entry.id))))


class FrameComparison(Endpoint):
    @operation(shape(Comparison), query=FrameQuery, name="compare_words")
    def get(self, project_id: int) -> Comparison:
        """How a frame's words and English units express its commonest roles.

        For all members."""
        seen = lexicon_sight(self.user, project_id)
        frame = self.query["frame"]
        ids = [each.id for each in seen.shown(seen.listed(frame=frame))]
        words = illustrated(seen.project, seen.project.entries.filter(id__in=ids))
        return comparison(seen.project, frame, words) or Comparison([], [], [], 0)
