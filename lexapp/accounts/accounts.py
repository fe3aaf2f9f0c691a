"""Accounts and passwords. Only an administrator can reset one: a lead has no hold on a member's account."""

from axes.utils import reset as forget_failed_sign_ins
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.db.models import QuerySet

from lexapp.accounts import links
from lexapp.accounts.models import LinkPurpose, OneTimeLink, User
from lexapp.errors import InputError
from lexapp.transactions import change


def require_administrator(user: User) -> None:
    if not administrators().filter(id=user.id).exists():
        raise PermissionDenied


def administrators() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def all_accounts() -> QuerySet[User]:
    """Without the stand-ins for people whose judgements were imported: no real username has a colon."""
    return User.objects.exclude(username__contains=":")


def named(username: str) -> User | None:
    """Phones capitalise what is typed, so letter case does not count."""
    users = all_accounts()
    return users.filter(username=username).first() or users.filter(username__iexact=username).first()


@change
def register(newcomer: User) -> None:
    """Takes an unsaved user whose password is set: hashing it is too slow for a transaction."""
    try:
        newcomer.save()
    except IntegrityError as error:
        raise InputError(f"The username {newcomer.username} has just been taken.") from error


@change
def register_first(link: OneTimeLink, newcomer: User) -> None:
    links.use_up(link)
    if administrators().exists():
        raise InputError("There is an administrator already. Ask them for an invitation.")
    newcomer.is_superuser = True
    register(newcomer)


@change
def rename(user: User, name: str) -> None:
    user.name = name
    user.save(update_fields=["name"])


@change
def store_password(user: User, link: OneTimeLink | None = None) -> None:
    """Stores the password that was set on `user`, which ends their other sessions and links."""
    if link:
        links.use_up(link)
    user.save(update_fields=["password"])
    user.one_time_links.all().delete()
    forget_failed_sign_ins(username=user.username)


@change
def password_reset_path(user: User, account: User) -> str:
    require_administrator(user)
    return links.issue(LinkPurpose.NEW_PASSWORD, account)
