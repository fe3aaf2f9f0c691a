"""Disabling an account or making it an administrator, which bears on its projects' invitations."""

from lexapp.accounts.accounts import administrators, require_administrator
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.projects.models import Invitation, Project
from lexapp.transactions import change


@change
def set_standing(user: User, account: User, *, active: bool, administrator: bool) -> int:
    """Returns how many invitations ended: by those, the person could regain what they lose."""
    # Locked, so that two administrators cannot each remove the other.
    list(administrators().select_for_update(no_key=True).order_by("id"))
    require_administrator(user)
    if account == user:
        raise InputError("Only another administrator can change your own standing.")
    disabled = account.is_active and not active
    account.is_active, account.is_superuser = active, administrator
    account.save(update_fields=["is_active", "is_superuser"])
    ended = 0 if administrator else account.invitations.filter(project=None).end()
    if disabled:
        ended += Invitation.objects.filter(project__in=Project.objects.of(account)).end()
    return ended
