import threading
from functools import cache
from typing import Any

from django.urls import path
from drf_spectacular.generators import SchemaGenerator

from lexapp.api.routes import ROUTES, view_of

# The generator keeps its state on the views' classes.
_generating = threading.Lock()


@cache
def openapi_document() -> dict[str, Any]:
    patterns = [path(f"api/{route}", view_of(endpoint)) for route, endpoint, _ in ROUTES]
    with _generating:
        return SchemaGenerator(patterns=patterns).get_schema(public=True)
