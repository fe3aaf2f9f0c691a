"""Showing a new secret after a redirect, so that reloading the page makes no second one.

It travels in a signed cookie, since a session would put it into the database.
"""

from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

_COOKIE, _SECONDS = "shown_once", 60


def redirect_showing(request: HttpRequest, path: str, **secrets: str) -> HttpResponse:
    response = redirect(path)
    value = signing.dumps(secrets, salt=_salt(request, path))
    response.set_cookie(
        _COOKIE, value, _SECONDS, path=path, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
    return response


def render_showing(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Like `render`, with what `redirect_showing` has just sent to this page."""
    try:
        secrets = signing.loads(
            request.COOKIES.get(_COOKIE, ""), salt=_salt(request, request.path), max_age=_SECONDS
        )
    except signing.BadSignature:
        return render(request, template, context)
    response = render(request, template, context | secrets)
    response.delete_cookie(_COOKIE, request.path)
    return response


def _salt(request: HttpRequest, path: str) -> str:
    return f"{_COOKIE} {request.user.pk} {path}"
