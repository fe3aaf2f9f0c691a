"""People who judge over loopback without a pause. Django must be set up."""

import json
import re
import time
import uuid
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client

from annotation.models import Campaign
from lexapp.accounts.models import User
from lexapp.api.tokens import issue_token

CSRF_SECRET = "b" * 32


def signed_in(user: User) -> Client:
    client = Client(SERVER_NAME="127.0.0.1", headers={"HX-Request": "true"})
    client.force_login(user)
    return client


def item_in(page: str) -> str | None:
    found = re.search(r'data-item="(\d+)"', page)
    if found and 'class="keyword"' not in page:
        raise RuntimeError("an item came without its concordance")
    return found[1] if found else None


def answer_of(user: User, label: str = "correct") -> dict[str, object]:
    notes = {"comment": "", "lemma": "", "pos": "", "unsure": "false", "seconds": 5, "guidelines": 1}
    return {"user": user.id, "label": label, "key": uuid.uuid4().hex, "replaces": 0, **notes}


class Annotator:
    """Sends the judging page's own requests."""

    def __init__(self, user: User, campaign: Campaign, port: int) -> None:
        self.user, self.url = user, f"/campaigns/{campaign.id}/"
        self.label, self.headers = campaign.project.kind.accepting.id, self._headers()
        self.server = HTTPConnection("127.0.0.1", port, timeout=90)
        self.milliseconds: list[float] = []
        self.confirmed: list[uuid.UUID] = []
        self.errors = 0

    def work(self, goes_on: Callable[[], bool]) -> None:
        item = self._first()
        while item and goes_on():
            answer, start = answer_of(self.user, self.label), time.perf_counter()
            try:
                item = self._answer_and_next(item, answer)
                self.confirmed.append(uuid.UUID(str(answer["key"])))
            except (OSError, HTTPException):
                self.server.close()
                self.errors += 1
            self.milliseconds.append(1000 * (time.perf_counter() - start))

    def _headers(self) -> dict[str, str]:
        session = signed_in(self.user).cookies[settings.SESSION_COOKIE_NAME]
        return {
            "Cookie": f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={CSRF_SECRET}",
            "X-CSRFToken": CSRF_SECRET,
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def _first(self) -> str | None:
        return item_in(self._request("GET", "judge/"))

    def _answer_and_next(self, item: str, answer: dict[str, object]) -> str | None:
        return item_in(self._request("POST", f"judge/{item}/answer/", urlencode(answer)))

    def _request(self, method: str, path: str, body: str = "") -> str:
        self.server.request(method, self.url + path, body.encode(), self.headers)
        response = self.server.getresponse()
        page = response.read().decode()
        if response.status != 200:
            raise HTTPException(response.status)
        return page


class Script(Annotator):
    """Asks the API for the next item after each answer."""

    def __init__(self, user: User, campaign: Campaign, port: int) -> None:
        super().__init__(user, campaign, port)
        self.url = f"/api{self.url}"

    def _headers(self) -> dict[str, str]:
        return {
            "Authorization": f"Bearer {issue_token(self.user, 'benchmark')}",
            "Content-Type": "application/json",
        }

    def _first(self) -> str | None:
        item = json.loads(self._request("POST", "next/"))["item"]
        return item and item["id"]

    def _answer_and_next(self, item: str, answer: dict[str, object]) -> str | None:
        self._request(
            "POST", f"items/{item}/answer/", json.dumps({"label": self.label, "key": answer["key"]})
        )
        return self._first()
