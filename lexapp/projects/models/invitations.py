from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from lexapp.accounts.models import User
from lexapp.projects.models.projects import Project, Role


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        has_room = Q(places=None) | Q(accepted__lt=F("places"))
        return self.filter(has_room, revoked=False, expires__gt=timezone.now(), created_by__is_active=True)

    def end(self) -> int:
        """Revokes them all, also those that only wait for a disabled maker. Returns how many were open."""
        were_open = self.open().count()
        self.update(revoked=True)
        return were_open


class Invitation(models.Model):
    """A link that brings people into a project or, without one, gives them an account."""

    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=20, choices=Role, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    places = models.PositiveIntegerField(null=True)
    """How many people it admits; any number if empty."""
    accepted = models.PositiveIntegerField(default=0)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="invitations")
    created = models.DateTimeField(auto_now_add=True)
    expires = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(places=None) | Q(accepted__lte=F("places")), name="no_more_guests_than_places"
            )
        ]

    def __str__(self) -> str:
        return f"Invitation to {self.project or 'lexapp'}"
