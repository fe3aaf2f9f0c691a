"""Receipts, by which static/drafts.js learns that a form's text is stored and its draft can go."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

_RECEIPT_SECONDS = 30 * 24 * 3600


class DraftReceipts(MiddlewareMixin):
    """A form is stored if its answer is a redirect, unless that leads to signing in or to an error message."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        redirected = request.method == "POST" and response.status_code in (302, 303)
        is_stored = redirected and not getattr(response, "still_storing", False)
        if is_stored and request.user.is_authenticated and not _has_error_message(request):
            give_receipt(request, response, request.POST.get("draft_key", ""))
        return response


def give_receipt(request: HttpRequest, response: HttpResponse, key: str) -> HttpResponse:
    if re.fullmatch("[0-9a-f]{32}", key):
        response.set_cookie(
            f"stored_{key}", "1", _RECEIPT_SECONDS, secure=request.is_secure(), samesite="Lax"
        )
    return response


def without_receipt(response: HttpResponse) -> HttpResponse:
    response.still_storing = True  # type: ignore[attr-defined]
    return response


def _has_error_message(request: HttpRequest) -> bool:
    waiting = messages.get_messages(request)
    found = any(message.level >= messages.ERROR for message in waiting)
    # Looking at messages counts as showing them.
    waiting.used = False  # type: ignore[union-attr]
    return found
