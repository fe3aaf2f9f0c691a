from datetime import timedelta

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from lexapp.accounts import accounts, links
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.options import Option
from lexapp.projects.access import LEADS, require_role
from lexapp.projects.models import Invitation, Membership, Project, Role
from lexapp.transactions import change

DAYS = Option(int, 7, "Days until it expires", least=1, most=90)
PLACES = Option(
    int,
    None,
    "Most people who can use it",
    "Leave it empty to send one link to a whole team. A lead’s link then admits one person.",
    least=1,
    most=10_000,
)


@change
def invite(
    user: User, project: Project | None, role: str = "", days: int = DAYS.default, places: int | None = None
) -> str:
    """The path of the link, which cannot be read back later. Without a project, it gives an account only."""
    _require_host(user, project)
    if project and role not in Role.values:
        raise InputError(f"The role is one of: {', '.join(Role.values)}.")
    DAYS.check(days)
    PLACES.check(places)
    token = links.new_token()
    Invitation.objects.create(
        project=project,
        role=role,
        digest=links.digest_of(token),
        # A link that gives a project away is for one person, unless its maker says otherwise.
        places=places or (1 if role == Role.LEAD else None),
        created_by=user,
        expires=timezone.now() + timedelta(days=days),
    )
    return reverse("invitation", args=[token])


@change
def revoke(user: User, invitation: Invitation) -> None:
    _require_host(user, invitation.project)
    invitation.revoked = True
    invitation.save(update_fields=["revoked"])


def find(token: str) -> Invitation | None:
    return Invitation.objects.open().filter(digest=links.digest_of(token)).first()


@change
def accept(user: User, invitation: Invitation) -> None:
    """Registers `user` too, if they are new. A member keeps the role that they have."""
    if not Invitation.objects.open().select_for_update(of=["self"]).filter(id=invitation.id):
        raise InputError("This invitation is no longer open.")
    project = invitation.project
    if user.pk is None:
        accounts.register(user)
    elif project is None or project.role_of(user):
        return
    if project:
        _join(user, project, invitation)
    Invitation.objects.filter(id=invitation.id).update(accepted=F("accepted") + 1)


def _join(user: User, project: Project, invitation: Invitation) -> None:
    membership = project.memberships.filter(user=user).first() or Membership(project=project, user=user)
    membership.role, membership.removed = invitation.role, None
    membership.save()


def _require_host(user: User, project: Project | None) -> None:
    if project:
        require_role(user, project, LEADS)
    else:
        accounts.require_administrator(user)
