"""The REST framework is imported by the first request that needs it, so that pages start without it."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponseBase
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from lexapp.api import views
from lexapp.api.routes import ROUTES, view_of


def _on_demand(endpoint: str) -> Callable[..., HttpResponseBase]:
    # Endpoints ask for a token and ignore cookies, so neither the sign-in nor the CSRF check applies.
    @login_not_required
    @csrf_exempt
    def view(request: HttpRequest, **place: Any) -> HttpResponseBase:
        return view_of(endpoint)(request, **place)

    return view


urlpatterns = [
    path("account/tokens/", views.token_page, name="api_tokens"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke, name="api_token_revoke"),
    path("api/", views.reference, name="api_reference"),
    path("api/schema/", views.schema, name="api_schema"),
    *(path(f"api/{route}", _on_demand(endpoint), name=f"api_{name}") for route, endpoint, name in ROUTES),
    re_path(r"^api/(?P<address>[\s\S]+)", views.unknown, name="api_unknown"),
]
