"""The REST framework is imported by the first request that needs it, so that pages start without it."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponseBase
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt

from lexapp.api import views
from lexapp.api.routes import ROUTES, view_of

_JUDGING_FIRST = sorted(ROUTES, key=lambda route: not route[1].startswith("judging."))


def _on_demand(endpoint: str) -> Callable[..., HttpResponseBase]:
    # Endpoints ask for a token and ignore cookies, so neither the sign-in nor the CSRF check applies.
    @login_not_required
    @csrf_exempt
    def view(request: HttpRequest, **place: Any) -> HttpResponseBase:
        return view_of(endpoint)(request, **place)

    return view


_under_api = [
    *(path(route, _on_demand(endpoint), name=f"api_{name}") for route, endpoint, name in _JUDGING_FIRST),
    path("", views.reference, name="api_reference"),
    path("schema/", views.schema, name="api_schema"),
    re_path(r"^(?P<address>[\s\S]+)", views.unknown, name="api_unknown"),
]
urlpatterns = [
    path("api/", include(_under_api)),
    path("account/tokens/", views.token_page, name="api_tokens"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke, name="api_token_revoke"),
]
