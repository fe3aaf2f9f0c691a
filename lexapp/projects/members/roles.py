"""Who is in a project. Nothing here touches a judgement."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import Membership, Project, Role, lock_project
from lexapp.transactions import change

_BY_RIGHTS: list[str] = [Role.ANNOTATOR, Role.VIEWER, Role.LEAD]


def members_of(project: Project) -> QuerySet[Membership]:
    return project.memberships.filter(removed=None).select_related("user").order_by("joined", "id")


@change
def change_role(user: User, membership: Membership, role: Role) -> int:
    """Returns how many invitations ended: those that would give back a right that is taken away."""
    _begin_change(user, membership, stays_lead=role == Role.LEAD)
    earlier, membership.role = membership.role, role
    membership.save()
    if _BY_RIGHTS.index(role) >= _BY_RIGHTS.index(earlier):
        return 0
    higher = Q(role__in=_BY_RIGHTS[_BY_RIGHTS.index(role) + 1 :])
    return membership.project.invitations.filter(higher | Q(created_by=membership.user)).end()


@change
def remove_member(user: User, membership: Membership) -> int:
    """Returns how many invitations ended: by any of them, they could come back under another name."""
    _begin_change(user, membership, stays_lead=False)
    membership.removed = timezone.now()
    membership.save()
    return membership.project.invitations.all().end()


def _begin_change(user: User, membership: Membership, stays_lead: bool) -> None:
    # Locked, so that two leads cannot both step down at once.
    project = lock_project(membership.project_id)
    require_role(user, project, LEADS)
    membership.refresh_from_db()
    if membership.removed:
        raise InputError(f"{membership.user} is no longer a member. Send them a new invitation.")
    if membership.role == Role.LEAD and not stays_lead:
        leads = members_of(project).filter(role=Role.LEAD, user__is_active=True)
        if not leads.exclude(id=membership.id).exists():
            raise InputError("A project needs a lead. Make someone else a lead first.")
