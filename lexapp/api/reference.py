"""The reference page, read off the OpenAPI document. Ready-made viewers need inline code, which no page may have."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

Node = dict[str, Any]
_FORMATS = {("string", "binary"): "file", ("string", "date-time"): "time", ("string", "uuid"): "UUID"}


class Field(NamedTuple):
    name: str
    type: SafeString
    required: bool
    description: str


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    summary: str
    description: str
    parameters: list[Field]
    body_type: str
    body: list[Field]
    status: str
    answer: SafeString


def chapters(document: Node) -> dict[str, list[Operation]]:
    found = defaultdict(list)
    for path, methods in document["paths"].items():
        for method, node in methods.items():
            found[node["tags"][0]].append(_operation(document, method, path, node))
    return dict(found)


def records(document: Node) -> dict[str, list[Field]]:
    """Those that the page links to. Pages and whole request bodies are spelt out in place."""
    schemas = document["components"]["schemas"]
    bodies = {
        _name(content["schema"])
        for methods in document["paths"].values()
        for node in methods.values()
        for content in node.get("requestBody", {}).get("content", {}).values()
    }
    return {
        name: _fields(node) for name, node in schemas.items() if name not in bodies and not _is_page(name)
    }


def _operation(document: Node, method: str, path: str, node: Node) -> Operation:
    bodies = node.get("requestBody", {}).get("content", {})
    body_type = next(iter(bodies), "")
    status = min(node["responses"])
    return Operation(
        node["operationId"],
        method.upper(),
        path,
        node["summary"],
        "" if node["description"] == f"{node['summary']}." else _prose(node["description"]),
        [
            _field(each["name"], each["schema"], each.get("required", False), each.get("description", ""))
            for each in node.get("parameters", [])
            if "enum" in each["schema"] or (each["in"] == "query" and not each["name"].startswith("page"))
        ],
        body_type,
        _fields(document["components"]["schemas"][_name(bodies[body_type]["schema"])]) if bodies else [],
        status,
        _answer(list(node["responses"][status].get("content", {}).values())),
    )


def _answer(contents: list[Node]) -> SafeString:
    if not contents:
        return escape("nothing")
    return _type(contents[0]["schema"]) if "$ref" in contents[0]["schema"] else escape("a file")


def _fields(record: Node) -> list[Field]:
    return [
        _field(name, node, name in record.get("required", []), node.get("description", ""))
        for name, node in record["properties"].items()
    ]


def _field(name: str, node: Node, required: bool, description: str) -> Field:
    default = f" Default: {str(node['default']).lower()}." if node.get("default") else ""
    return Field(name, _type(node), required, _prose(description + default))


def _type(node: Node) -> SafeString:
    if "$ref" in node:
        name = _name(node)
        if _is_page(name):
            return format_html(
                "a page of {}", _type({"$ref": name.removeprefix("Paginated").removesuffix("List")})
            )
        return format_html('<a href="#{0}">{0}</a>', name)
    if parts := node.get("oneOf") or node.get("allOf"):
        return SafeString(" or ".join(map(_type, parts)))
    if "enum" in node:
        return escape(" | ".join("null" if each is None else each for each in node["enum"]))
    if "items" in node:
        return format_html("list of {}", _type(node["items"]))
    if node.get("additionalProperties"):
        return format_html("names, each with {}", _type(node["additionalProperties"]))
    types = [node["type"]] if isinstance(node["type"], str) else node["type"]
    return escape(" or ".join(_FORMATS.get((each, node.get("format", "")), each) for each in types))


def _prose(markdown: str) -> SafeString:
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(markdown)))


def _name(reference: Node) -> str:
    return reference["$ref"].rpartition("/")[2]


def _is_page(name: str) -> bool:
    return name.startswith("Paginated")
