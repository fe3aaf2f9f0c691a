from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For the type checker: any request, once the middleware has seen it."""

    htmx: HtmxDetails
