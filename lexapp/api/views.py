"""The pages around the API: tokens, the reference and the schema."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from lexapp.accounts.visitors import full_link, user_of
from lexapp.api.models import Token
from lexapp.api.reference import chapters, records
from lexapp.api.tokens import issue_token, revoke_token
from lexapp.pages.shown_once import redirect_showing, render_showing


class TokenForm(forms.Form):
    name = forms.CharField(
        label="What it is for", max_length=100, help_text="Such as “notebook on my laptop”."
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def token_page(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), TokenForm(request.POST or None)
    if form.is_valid():
        return redirect_showing(request, request.path, secret=issue_token(user, form.cleaned_data["name"]))
    context = {
        "form": form,
        "tokens": Token.objects.filter(user=user),
        "address": full_link(request, "/api/"),
    }
    return render_showing(request, "api/tokens.html", context)


@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    revoke_token(user_of(request), token_id)
    messages.success(request, "The token no longer works.")
    return redirect("api_tokens")


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_document(), json_dumps_params={"indent": 1})


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    document = _document()
    return render(
        request, "api/reference.html", {"chapters": chapters(document), "records": records(document)}
    )


@login_not_required
@csrf_exempt
def unknown(request: HttpRequest, address: str) -> HttpResponse:
    """Also for a missing slash: after Django's redirect, clients repeat a POST as a GET and seem to succeed."""
    advice = "No such address. Except for downloads, each ends in a slash; /api/ lists them."
    return JsonResponse({"detail": advice}, status=404)


def _document() -> dict[str, Any]:
    # By name, since it brings in the REST framework.
    return import_string("lexapp.api.schema.openapi_document")()
