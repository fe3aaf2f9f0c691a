from rest_framework import serializers

from lexapp.api.endpoint import Endpoint, operation
from lexapp.api.inputs import Input, Whole, like, require_among, text, with_objects
from lexapp.api.jobs import JobQuery, JobSerializer
from lexapp.projects.access import LEADS, READERS, project_for, run_for
from lexapp.projects.models import Method, Run
from lexapp.projects.runs.forms import SETTINGS_FORMS
from lexapp.projects.runs.starting import RECIPES, RunPlan, cancel_run, delete_run, retry_run, start_run

_INPUTS = {name for recipe in RECIPES.values() for name in recipe.inputs}


class RunSerializer(JobSerializer):
    method = serializers.ChoiceField(Method.values)
    corpus = serializers.IntegerField(source="corpus_id", allow_null=True)
    framenet = serializers.IntegerField(source="framenet_id", allow_null=True)
    dictionary = serializers.IntegerField(source="dictionary_id", allow_null=True)
    reference = serializers.IntegerField(source="reference_id", allow_null=True)
    other_references = serializers.SerializerMethodField()
    parent = serializers.IntegerField(source="parent_id", allow_null=True)
    settings = serializers.DictField(help_text="With every default written out.")
    counts = serializers.DictField(child=serializers.IntegerField())
    version = serializers.CharField(help_text="Of lexapp.")

    def get_other_references(self, run: Run) -> list[int]:
        return [resource.id for resource in run.other_references.all()]


class RunQuery(JobQuery):
    method = serializers.ChoiceField(Method.values, required=False)


class RunSettings(Input):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {name: like(form, name) for form in SETTINGS_FORMS.values() for name in form.base_fields}


class NewRun(Input):
    method = serializers.ChoiceField(
        Method.values, help_text="Frames: parallel, dictionary or reranked. Valency: easylex or learned."
    )
    name = text(max_length=200)
    corpus = Whole(required=False, help_text="The id of a confirmed resource, as are the next four.")
    framenet = Whole(required=False)
    dictionary = Whole(required=False)
    reference = Whole(required=False, help_text="What `learned` or `reranked` learns from.")
    other_references = serializers.ListField(
        child=Whole(), required=False, max_length=100, help_text="Lexicons for the valency frame filter."
    )
    parent = Whole(required=False, help_text="The run that `reranked` ranks anew.")
    settings = RunSettings(required=False)


class Runs(Endpoint):
    @operation(RunSerializer, query=RunQuery, name="list_runs")
    def get(self, project_id: int) -> list[Run]:
        """A project's runs, newest first.

        For leads and viewers."""
        runs = project_for(self.user, project_id, READERS).runs.prefetch_related("other_references")
        return self.page(runs.filter(**self.query))

    @operation(RunSerializer, status=202, body=NewRun, name="start_run")
    def post(self, project_id: int) -> Run:
        """Start a run.

        For leads. A worker performs it; ask for the run until it is no longer `active`."""
        project = project_for(self.user, project_id, LEADS)
        resources = dict.fromkeys(_INPUTS, project.resources.all())
        plan = RunPlan(**with_objects(self.body, parent=project.runs.all(), **resources))
        require_among(plan.settings, SETTINGS_FORMS[RECIPES[plan.method].settings].base_fields, "This method")
        return start_run(self.user, project, plan)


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
