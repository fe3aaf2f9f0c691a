from typing import Self

from django.db import models
from django.urls import reverse

from lexapp.accounts.models import User
from lexapp.plain_sql import rows
from lexapp.projects.kinds import KINDS
from lexapp.projects.kinds.kind import Kind
from lexapp.projects.languages import language_name


class Role(models.TextChoices):
    LEAD = "lead"
    ANNOTATOR = "annotator"
    VIEWER = "viewer"


class ProjectQuerySet(models.QuerySet["Project"]):
    def of(self, user: User, *roles: Role) -> Self:
        return self.filter(
            memberships__user=user, memberships__removed=None, memberships__role__in=roles or Role.values
        )


class Project(models.Model):
    """One kind of lexicon, for one language."""

    name = models.CharField(max_length=120)
    kind_id = models.CharField(
        "kind", max_length=20, choices=[(kind.id, kind.name) for kind in KINDS.values()]
    )
    language = models.CharField(max_length=12)
    frame_mapping = models.JSONField(default=dict, blank=True)
    """The lead's additions to the known renames: a reference's frame name → FrameNet's."""
    created = models.DateTimeField(auto_now_add=True)

    objects = ProjectQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.id])

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_id]

    @property
    def language_name(self) -> str:
        return language_name(self.language)

    def role_of(self, user: User) -> Role | None:
        own = (
            "SELECT role FROM projects_membership WHERE project_id = %s AND user_id = %s AND removed IS NULL"
        )
        return next((Role(role) for (role,) in rows(own, self.id, user.id)), None)


def lock_project(project_id: int) -> Project:
    """Holds off everyone else who locks it, until the transaction ends."""
    return Project.objects.select_for_update(no_key=True).get(id=project_id)


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)
    joined = models.DateTimeField(auto_now_add=True)
    removed = models.DateTimeField(null=True, blank=True)
    """A removed member keeps this row, and their judgements."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership_a_project")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.project}"
