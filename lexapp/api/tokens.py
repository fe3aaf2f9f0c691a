"""Making, checking and revoking tokens. Free of the REST framework, which pages never load."""

from datetime import timedelta

from django.shortcuts import get_object_or_404
from django.utils import timezone

from lexapp.accounts.links import digest_of, new_token
from lexapp.accounts.models import User
from lexapp.api.models import Token
from lexapp.transactions import change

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


def find_token(authorization: str) -> Token | None:
    """The valid token in an Authorization header. It only reads."""
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() not in ("bearer", "token"):
        return None
    valid = Token.objects.select_related("user").filter(user__is_active=True)
    return valid.filter(digest=digest_of(secret.strip())).first()


def note_use(token: Token) -> None:
    now = timezone.now()
    if token.last_used is None or now - token.last_used > _USE_NOTED_EVERY:
        change(Token.objects.filter(id=token.id).update)(last_used=now)
