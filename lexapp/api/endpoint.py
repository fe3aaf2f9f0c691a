"""What all endpoints share. One declaration checks the request, shapes the answer and fills the schema."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial, wraps
from inspect import cleandoc
from typing import IO, Any

from django.conf import settings
from django.http import Http404, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import exceptions, negotiation, pagination, parsers, renderers, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from lexapp.accounts.models import User
from lexapp.accounts.visitors import user_of
from lexapp.api.authentication import BearerToken
from lexapp.api.errors import REFUSALS, ErrorSerializer, refusal
from lexapp.api.inputs import LARGEST_NUMBER, Input, Whole
from lexapp.files.export import TABLE_FORMATS
from lexapp.pages.rendering import PAGE_ROWS
from lexapp.projects.models import StillWriting

MOST_PAGE_ROWS = 1000
_WAITS_FOR_A_WRITE = 600
# Each who waits holds one of the server's threads, which annotators need too.
_waiting_room = threading.Semaphore(4)
_this_thread = threading.local()
TABLE_TYPES = {ending: each.media_type for ending, each in TABLE_FORMATS.items()}
ZIP_TYPE = {"zip": "application/zip"}


class PageQuery(Input):
    page = Whole(1, required=False)
    page_size = Whole(1, MOST_PAGE_ROWS, default=PAGE_ROWS)


class _Pages(pagination.PageNumberPagination):
    page_size = PAGE_ROWS
    page_size_query_param = "page_size"

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        # The inherited one says `nullable`, which means nothing in OpenAPI 3.1.
        link = {"type": ["string", "null"], "format": "uri"}
        parts = {"count": {"type": "integer"}, "next": link, "previous": link, "results": schema}
        return {"type": "object", "properties": parts, "required": list(parts)}


class _BoundedJson(parsers.JSONParser):
    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if int(parser_context["request"].headers["Content-Length"]) > most:
            raise exceptions.ParseError(f"A JSON request can have {most:,} bytes at most.")
        try:
            return super().parse(stream, media_type, parser_context)
        except RecursionError as error:
            raise exceptions.ParseError("The JSON is nested too deeply.") from error


class _ByAddress(negotiation.DefaultContentNegotiation):
    """A download's ending decides its format, whatever the Accept header says."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class Endpoint(APIView):
    """A handler opens with its access helper, and only then reads `query` or `body`, which checks them."""

    authentication_classes = [BearerToken]
    parser_classes: Sequence[type[parsers.BaseParser]] = [_BoundedJson]
    renderer_classes = [renderers.JSONRenderer]
    content_negotiation_class = _ByAddress
    pagination_class = _Pages
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]

    query_input: Input
    body_class: type[Input]

    @property
    def user(self) -> User:
        return user_of(self.request)

    @property
    def query(self) -> dict[str, Any]:
        """Without the paging."""
        self.query_input.is_valid(raise_exception=True)
        given = self.query_input.validated_data
        return {name: value for name, value in given.items() if name not in ("page", "page_size")}

    @property
    def body(self) -> dict[str, Any]:
        # No body at all would be read as an HTML form, in which an absent boolean is false.
        return dict(_built(self.body_class).run_validation(self.request.data if self.request.stream else {}))

    def page(self, rows: Any) -> list[Any]:
        """The page that was asked for, of anything that can be counted and sliced."""
        self.query_input.is_valid(raise_exception=True)
        self.pages = self.pagination_class()
        return self.pages.paginate_queryset(rows, self.request) or []

    def get_exception_handler(self) -> Any:
        return refusal


def operation(
    returns: type[serializers.Serializer] | None = None,
    *,
    status: int = 200,
    query: type[Input] = Input,
    body: type[Input] | None = None,
    files: Mapping[str, str] | None = None,
    refusals: Mapping[int, str] | None = None,
    name: str,
) -> Callable[[Callable[..., Any]], Callable[..., HttpResponseBase]]:
    """With a `PageQuery`, the handler returns one page of rows. `files` gives a download's type by its ending."""
    paged = issubclass(query, PageQuery)

    def declare(handler: Callable[..., Any]) -> Callable[..., HttpResponseBase]:
        @wraps(handler)
        def respond(self: Endpoint, request: Request, **place: Any) -> HttpResponseBase:
            if any(isinstance(part, int) and part > LARGEST_NUMBER for part in place.values()):
                raise Http404
            self.query_input = query(data=request.query_params)
            if query is Input and request.query_params:
                self.query_input.is_valid(raise_exception=True)
            if body:
                self.body_class = body
            result = _once_written(partial(handler, self, **place))
            if returns is None:
                return result if files else Response(status=204)
            shaper = _built(returns)
            shaper.context["user"] = self.user
            data = list(map(shaper.to_representation, result)) if paged else shaper.to_representation(result)
            return self.pages.get_paginated_response(data) if paged else Response(data, status)

        summary, _, description = cleandoc(handler.__doc__ or "").partition("\n\n")
        causes = {**REFUSALS, **(refusals or {})}
        responses: dict[Any, Any] = {
            code: OpenApiResponse(ErrorSerializer, why) for code, why in causes.items()
        }
        parameters: list[Any] = [] if query is Input else [query]
        if files:
            responses |= {(200, each.partition(";")[0]): _file(ending) for ending, each in files.items()}
            if len(files) > 1:
                parameters.append(OpenApiParameter("ending", str, "path", enum=list(files)))
        else:
            responses[status if returns else 204] = returns and returns(many=paged)
        return extend_schema(
            operation_id=name,
            summary=summary.removesuffix("."),
            description=" ".join(description.split()) or summary,
            tags=[handler.__module__.rpartition(".")[2]],
            parameters=parameters,
            request=body,
            responses=responses,
        )(respond)

    return declare


def _built(serializer: type[serializers.Serializer]) -> Any:
    """Building its fields takes longer than using them, so each thread does that once."""
    built: dict[Any, Any] = vars(_this_thread)
    if serializer not in built:
        built[serializer] = serializer(context={})
    return built[serializer]


def _once_written(handle: Callable[[], Any]) -> Any:
    """Waits outside any transaction, since the write that it waits for needs the lock."""
    try:
        return handle()
    except StillWriting:
        if not _waiting_room.acquire(blocking=False):
            raise
    try:
        for _ in range(_WAITS_FOR_A_WRITE):
            time.sleep(0.5)
            with suppress(StillWriting):
                return handle()
        return handle()
    finally:
        _waiting_room.release()


def _file(ending: str) -> Any:
    return {"type": "array", "items": {"type": "object"}} if ending == "json" else OpenApiTypes.BINARY
