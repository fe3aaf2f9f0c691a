from collections.abc import Callable
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from lexapp.errors import DISK_FULL, InputError, is_disk_full
from lexapp.pages.requests import HtmxRequest


class KnownHosts(MiddlewareMixin):
    """Django's own refusal is a bare "Bad Request", which tells whoever sets up the server nothing."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            advice = "lexapp does not answer to this name. Start it with LEXAPP_URL set to the address that people use."
            return HttpResponse(advice, status=400, content_type="text/plain")
        return None


class CompressedAssets(GZipMiddleware):
    """Scripts and styles only: a page's compressed size could give its secrets away."""

    def process_request(self, request: HttpRequest) -> None:
        # Compression marks the ETag as weak, and WhiteNoise would not know it again.
        if request.path.startswith(settings.STATIC_URL) and (tag := request.headers.get("If-None-Match")):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.path.startswith(settings.STATIC_URL) and response.status_code == 200:
            return super().process_response(request, response)
        return response


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]) -> Any:
        # A script would follow the redirect and take the sign-in page for its answer.
        if cast(HtmxRequest, request).htmx:
            return HttpResponse("You are signed out.", status=401, content_type="text/plain")
        if request.method == "POST":
            # Back to the form afterwards: the address that it posts to may have no page.
            return redirect_to_login(request.headers.get("Referer", "/"))
        return super().handle_no_permission(request, view_func)


class InputErrors(MiddlewareMixin):
    """Shows a mistake that no form has caught, or a full disk."""

    def process_exception(self, request: HtmxRequest, exception: Exception) -> HttpResponse | None:
        if is_disk_full(exception):
            cause, status = DISK_FULL, 507
        elif isinstance(exception, InputError):
            cause, status = str(exception), 400
        else:
            return None
        if request.htmx:
            return HttpResponse(cause, status=status, content_type="text/plain; charset=utf-8")
        return render(request, "400.html", {"cause": cause}, status=status)
