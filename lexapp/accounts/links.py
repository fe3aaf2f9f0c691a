"""Secret links. The database keeps only their digests, so a copy of it opens no door."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from lexapp.accounts.models import LinkPurpose, OneTimeLink, User
from lexapp.errors import InputError
from lexapp.transactions import change

LIFETIME = timedelta(days=2)


def new_token() -> str:
    return secrets.token_hex(20)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def public_address(own_address: str) -> str:
    return settings.PUBLIC_URL or own_address.rstrip("/")


@change
def issue(purpose: LinkPurpose, user: User | None = None) -> str:
    """The path of a new link, which replaces the user's earlier ones."""
    if user:
        user.one_time_links.filter(purpose=purpose).delete()
    token = new_token()
    expires = timezone.now() + LIFETIME
    OneTimeLink.objects.create(purpose=purpose, user=user, digest=digest_of(token), expires=expires)
    return reverse(purpose.value, args=[token])


def sign_in_path(user: User) -> str:
    """Signs in whoever opens it: once, unless the account has no password. For commands only."""
    return issue(LinkPurpose.SIGN_IN, user)


def find(purpose: LinkPurpose, token: str) -> OneTimeLink | None:
    links = OneTimeLink.objects.filter(Q(user=None) | Q(user__is_active=True), expires__gt=timezone.now())
    return links.filter(purpose=purpose, digest=digest_of(token)).first()


@change
def use_up(link: OneTimeLink) -> None:
    """Ends the link, and its like from other processes. Of two people who race, one is refused."""
    deleted, _ = OneTimeLink.objects.filter(purpose=link.purpose, user=link.user).delete()
    if not deleted:
        raise InputError("This link has just been used.")
