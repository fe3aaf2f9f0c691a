"""Making, checking and revoking tokens. Free of the REST framework, which pages never load."""

from datetime import timedelta
from typing import Any

from django.db import connection
from django.shortcuts import get_object_or_404
from django.utils import timezone

from lexapp.accounts.links import digest_of, new_token
from lexapp.accounts.models import User
from lexapp.api.models import Token
from lexapp.plain_sql import first
from lexapp.transactions import change, record

# Noting every use would turn each read into a write.
_USE_NOTED_EVERY = timedelta(hours=1)


@change
def issue_token(user: User, name: str) -> str:
    """The secret, which cannot be read back later."""
    secret = f"lexapp_{new_token()}"
    Token.objects.create(user=user, name=name, digest=digest_of(secret))
    return secret


@change
def revoke_token(user: User, token_id: int) -> None:
    get_object_or_404(Token, user=user, id=token_id).delete()


def revoke_on_new_password(instance: User, created: bool, **_: object) -> None:
    """Or whoever once knew the old password could stay in by a token."""
    # Django holds the typed password until it is saved, but not when it merely renews the hash.
    if not created and getattr(instance, "_password", None) is not None:
        Token.objects.filter(user=instance).delete()


def find_bearer(authorization: str) -> User | None:
    """Whose valid token an Authorization header holds. It only reads."""
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() not in ("bearer", "token"):
        return None
    owner = """projects_user.id, username, projects_user.name, is_active, is_superuser,
        api_token.id AS token_id, last_used > %s AS use_noted"""
    valid = "projects_user JOIN api_token ON user_id = projects_user.id WHERE digest = %s AND is_active"
    lately = connection.ops.adapt_datetimefield_value(timezone.now() - _USE_NOTED_EVERY)
    return first(User, f"SELECT {owner} FROM {valid}", lately, digest_of(secret.strip()))


def note_use(bearer: Any) -> None:
    if not bearer.use_noted:
        record(Token.objects.filter(id=bearer.token_id).update, last_used=timezone.now())
