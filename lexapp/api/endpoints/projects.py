from django.db.models import QuerySet
from rest_framework import serializers

from annotation.planning.removal import delete_project
from lexapp.accounts.models import User
from lexapp.api.endpoint import Endpoint, PageQuery, operation
from lexapp.api.inputs import Input
from lexapp.api.rows import RowSerializer
from lexapp.api.shapes import shape
from lexapp.projects.access import LEADS, MEMBERS, project_for
from lexapp.projects.kinds import KINDS
from lexapp.projects.kinds.kind import Label
from lexapp.projects.models import Project, Role
from lexapp.projects.projects import create_project, rename_project


class UserSerializer(RowSerializer):
    class Meta:
        model = User
        fields = ["id", "username", "name"]
        help = {"username": "What they sign in with."}


class ProjectSerializer(RowSerializer):
    kind = serializers.ChoiceField(list(KINDS), source="kind_id")
    role = serializers.SerializerMethodField(help_text="Yours.")
    labels = shape(Label)(source="kind.labels", many=True, help_text="The first one accepts a candidate.")

    class Meta:
        model = Project
        fields = ["id", "name", "kind", "language", "role", "labels", "created"]

    def get_role(self, project: Project) -> str | None:
        return project.role_of(self.context["user"])


class ProjectQuery(PageQuery):
    kind = serializers.ChoiceField(list(KINDS), source="kind_id", required=False)
    language = serializers.CharField(required=False)
    name = serializers.CharField(required=False)
    role = serializers.ChoiceField(Role.values, required=False)


class ProjectName(Input):
    name = serializers.CharField(max_length=120)


class NewProject(ProjectName):
    kind = serializers.ChoiceField(list(KINDS))
    language = serializers.CharField(
        help_text="Its ISO 639 code, such as de or fr. It is stored in its shortest form."
    )


class Me(Endpoint):
    @operation(UserSerializer, name="get_me")
    def get(self) -> User:
        """Whose token this is."""
        return self.user


class Projects(Endpoint):
    @operation(ProjectSerializer, query=ProjectQuery, name="list_projects")
    def get(self) -> list[Project]:
        """Your projects."""
        wanted = self.query
        roles = [wanted.pop("role")] if "role" in wanted else []
        projects: QuerySet[Project] = Project.objects.of(self.user, *roles)
        return self.page(projects.filter(**wanted))

    @operation(ProjectSerializer, status=201, body=NewProject, name="create_project")
    def post(self) -> Project:
        """Start a project, with you as its lead."""
        given = self.body
        return create_project(self.user, given["name"], KINDS[given["kind"]], given["language"])


class OneProject(Endpoint):
    @operation(ProjectSerializer, name="get_project")
    def get(self, project_id: int) -> Project:
        """A project, with its labels."""
        return project_for(self.user, project_id, MEMBERS)

    @operation(ProjectSerializer, body=ProjectName, name="rename_project")
    def put(self, project_id: int) -> Project:
        """Rename a project.

        For leads."""
        project = project_for(self.user, project_id, LEADS)
        rename_project(self.user, project, self.body["name"])
        return project

    @operation(name="delete_project")
    def delete(self, project_id: int) -> None:
        """Delete a project, with its resources and runs.

        For leads. A project that holds judgements is never deleted."""
        delete_project(self.user, project_for(self.user, project_id, LEADS))
