from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from lexapp.api.endpoint import Endpoint, operation
from lexapp.api.inputs import Input, Whole, option_field, text, with_objects
from lexapp.api.jobs import JobQuery, JobSerializer
from lexapp.projects.access import LEADS, READERS, project_for, run_for
from lexapp.projects.kinds import KINDS, METHODS
from lexapp.projects.models import Run
from lexapp.projects.runs.starting import RunPlan, cancel_run, delete_run, retry_run, start_run

_INPUTS = {each.role: each for method in METHODS.values() for each in method.inputs}
_SEVERAL = {each.role for method in METHODS.values() for each in method.inputs if each.several}


@extend_schema_field(serializers.IntegerField(allow_null=True))
class _InputId(serializers.ReadOnlyField):
    def to_representation(self, run: Run) -> Any:
        resource = run.first_input(str(self.field_name))
        return resource.id if resource else None


@extend_schema_field(serializers.ListField(child=serializers.IntegerField()))
class _InputIds(serializers.ReadOnlyField):
    def to_representation(self, run: Run) -> Any:
        return [resource.id for resource in run.inputs_by_role.get(str(self.field_name), ())]


class RunSerializer(JobSerializer):
    method = serializers.ChoiceField(list(METHODS), source="method_id")
    settings = serializers.DictField(help_text="With every default written out.")
    counts = serializers.DictField(child=serializers.IntegerField())

    class Meta:
        model = Run
        fields = [*JobSerializer.Meta.fields, "method", "parent", "settings", "counts", "version"]
        help = JobSerializer.Meta.help | {"version": "Of lexapp."}

    def get_fields(self) -> dict[str, serializers.Field]:
        inputs = {role: (_InputIds if role in _SEVERAL else _InputId)(source="*") for role in _INPUTS}
        return super().get_fields() | inputs


class RunQuery(JobQuery):
    method = serializers.ChoiceField(list(METHODS), source="method_id", required=False)


class RunSettings(Input):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            name: option_field(each) for method in METHODS.values() for name, each in method.options.items()
        }


class NewRun(Input):
    method = serializers.ChoiceField(
        list(METHODS),
        help_text=" ".join(
            f"{kind.name}: {', '.join(each.id for each in kind.methods)}." for kind in KINDS.values()
        ),
    )
    name = text(max_length=200)
    parent = Whole(required=False, help_text="The run that `reranked` ranks anew.")
    settings = RunSettings(required=False)

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        for role, each in _INPUTS.items():
            shown: dict[str, Any] = {
                "required": False,
                "help_text": f"{each.label}, by id. It must be confirmed.",
            }
            several = serializers.ListField(child=Whole(), max_length=100, **shown)
            fields[role] = several if role in _SEVERAL else Whole(**shown)
        return fields


class Runs(Endpoint):
    @operation(RunSerializer, query=RunQuery, name="list_runs")
    def get(self, project_id: int) -> list[Run]:
        """A project's runs, newest first.

        For leads and viewers."""
        runs = project_for(self.user, project_id, READERS).runs.with_inputs()
        return self.page(runs.filter(**self.query))

    @operation(RunSerializer, status=202, body=NewRun, name="start_run")
    def post(self, project_id: int) -> Run:
        """Start a run.

        For leads. A worker performs it; ask for the run until it is no longer `active`."""
        project = project_for(self.user, project_id, LEADS)
        resources = dict.fromkeys(_INPUTS, project.resources.all())
        given = with_objects(self.body, parent=project.runs.all(), **resources)
        inputs = {role: given.pop(role, None) for role in _INPUTS}
        return start_run(self.user, project, RunPlan(METHODS[given.pop("method")], inputs, **given))


class OneRun(Endpoint):
    @operation(RunSerializer, name="get_run")
    def get(self, run_id: int) -> Run:
        """A run, with its progress.

        For leads and viewers. It shows no score."""
        return run_for(self.user, run_id, READERS)

    @operation(name="delete_run")
    def delete(self, run_id: int) -> None:
        """Delete a run that no campaign rests on.

        For leads."""
        delete_run(self.user, run_for(self.user, run_id, LEADS))


class Cancellation(Endpoint):
    @operation(RunSerializer, name="cancel_run")
    def post(self, run_id: int) -> Run:
        """Cancel a run.

        For leads. A run that has ended stays as it is."""
        cancel_run(self.user, run_for(self.user, run_id, LEADS))
        return run_for(self.user, run_id, LEADS)


class Retry(Endpoint):
    @operation(RunSerializer, name="retry_run")
    def post(self, run_id: int) -> Run:
        """Queue a failed or cancelled run again.

        For leads. It reuses the finished stages."""
        retry_run(self.user, run_for(self.user, run_id, LEADS))
        return run_for(self.user, run_id, LEADS)
