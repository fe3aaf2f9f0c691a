from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from lexapp.accounts.models import User
from lexapp.api.tokens import find_bearer, note_use


class BearerToken(BaseAuthentication):
    """The only way in. A browser's cookie does not count, so no other site can send a request in its name."""

    def authenticate(self, request: Request) -> tuple[User, None]:
        bearer = find_bearer(request.headers.get("Authorization", ""))
        if bearer is None:
            raise AuthenticationFailed(
                "Send a valid token, as “Authorization: Bearer TOKEN”. Your account page makes one."
            )
        note_use(bearer)
        return bearer, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
