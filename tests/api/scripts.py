"""A client for the API that holds every answer against the schema."""

import re

import jsonschema_rs
from django.test import Client
from django.urls import resolve

from lexapp.api.schema import openapi_document
from lexapp.api.tokens import issue_token


def bearer(user):
    return {"Authorization": f"Bearer {issue_token(user, 'test')}"}


class Script:
    """Each method takes an address under /api/, and returns the JSON or a download's bytes."""

    def __init__(self, user):
        self.client = Client(headers=bearer(user))

    def get(self, address, status=None, **query):
        return _checked(self.client.get(f"/api/{address}", query), status)

    def rows(self, address, **query):
        return self.get(address, page_size=1000, **query)["results"]

    def post(self, address, /, status=None, **body):
        return _checked(self.client.post(f"/api/{address}", body, "application/json"), status)

    def upload(self, address, status=None, **parts):
        return _checked(self.client.post(f"/api/{address}", parts), status)

    def put(self, address, status=None, **body):
        return _checked(self.client.put(f"/api/{address}", body, "application/json"), status)

    def patch(self, address, status=None, **body):
        return _checked(self.client.patch(f"/api/{address}", body, "application/json"), status)

    def delete(self, address, status=None):
        return _checked(self.client.delete(f"/api/{address}"), status)


def _checked(response, status):
    content = response.getvalue()
    assert response.status_code in ([status] if status else range(200, 300)), content
    document, request = openapi_document(), response.wsgi_request
    template = re.sub(r"<\w+:(\w+)>", r"{\1}", resolve(request.path).route)
    declared = document["paths"][f"/{template}"][request.method.lower()]["responses"][
        str(response.status_code)
    ]
    if response.status_code == 204:
        return None
    schema = declared["content"][response["Content-Type"].partition(";")[0]]["schema"]
    if response.streaming:
        return content
    jsonschema_rs.validate({**schema, "components": document["components"]}, response.json())
    return response.json()
