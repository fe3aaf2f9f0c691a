"""Every refusal has one shape: a status, and a `detail` for a person to read."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import Http404
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response

from annotation.queue.judging import AlreadyAnswered
from lexapp.entries.editing import Overtaken
from lexapp.errors import DISK_FULL, InputError, is_disk_full
from lexapp.projects.models import StillWriting

REFUSALS = {
    400: "A mistake in the request. Nothing was changed.",
    401: "The token is missing or revoked.",
    403: "Your role in the project does not allow this.",
    404: "It does not exist, or you are not a member of its project.",
}


class ErrorSerializer(serializers.Serializer):
    detail = serializers.CharField()


def refusal(error: Exception, context: dict[str, Any]) -> Response | None:
    if is_disk_full(error):
        return _refused(507, DISK_FULL)
    match error:
        case AlreadyAnswered() | Overtaken() | StillWriting():
            return _refused(409, str(error))
        case InputError() | SuspiciousOperation():
            return _refused(400, str(error))
        case exceptions.ValidationError():
            return _refused(400, " ".join(_messages(error.detail, [])))
        case PermissionDenied():
            return _refused(403, REFUSALS[403])
        case Http404():
            # Django's own text would tell an outsider what exists.
            return _refused(404, REFUSALS[404])
    return views.exception_handler(error, context)


def _refused(status: int, detail: str) -> Response:
    # A message may quote half a surrogate pair, which JSON can carry and UTF-8 cannot.
    return Response({"detail": detail.encode(errors="backslashreplace").decode()}, status)


def _messages(detail: Any, place: list[str]) -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _messages(inner, place if name == "non_field_errors" else [*place, str(name)])
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, place)
    else:
        yield f"{'.'.join(place)}: {detail}" if place else str(detail)
