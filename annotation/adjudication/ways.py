"""The list that a reader is working through, item by item. It travels in the query of every link and form."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from annotation.adjudication.cases import LISTS, Case, cases, following, listed
from annotation.adjudication.consensus import State
from annotation.models import Campaign, Item, Round
from annotation.visibility import Sight
from lexapp.pages.rendering import PAGE_ROWS

DECIDED, AFTER = "decided", "after"


@dataclass(frozen=True)
class Way(ABC):
    campaign: Campaign

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def fields(self) -> dict[str, Any]: ...

    @abstractmethod
    def list_url(self, round: str, **query: Any) -> str: ...

    def url_after(self, seen: Sight, item: Item, **query: Any) -> str:
        """The next item, or at the end the list itself."""
        return self.list_url(item.round, **query)

    def case_url(self, item_id: int, **query: Any) -> str:
        return reverse("case", args=[self.campaign.id, item_id], query=self.fields | query)

    def __str__(self) -> str:
        return urlencode(self.fields)


@dataclass(frozen=True)
class CaseList(Way):
    """One of the adjudication page's `LISTS`."""

    name: str
    search: str
    page: int | None

    @classmethod
    def of(cls, request: HttpRequest, campaign: Campaign) -> Self:
        name = request.GET.get("show", "")
        name = name if name in LISTS else State.DISPUTED.value
        return cls(campaign, name, search_words(request), _number(request, "page"))

    @property
    def title(self) -> str:
        return LISTS[self.name].lower()

    @property
    def fields(self) -> dict[str, Any]:
        fields = {"show": self.name, "q": self.search, "page": self.page}
        return {name: value for name, value in fields.items() if value}

    def list_url(self, round: str, **query: Any) -> str:
        return reverse(
            "adjudication", args=[self.campaign.id], query={"round": round, **self.fields, **query}
        )

    def url_after(self, seen: Sight, item: Item, **query: Any) -> str:
        next_id = following(listed(seen, item.round, self.name, self.search), item)
        return self.case_url(next_id, **query) if next_id else self.list_url(item.round, **query)


@dataclass(frozen=True)
class AgreementList(Way):
    """The items behind a count of the Agreement page. Only that page knows them, so it is asked for the next."""

    selection: dict[str, Any]

    @classmethod
    def of(cls, query: QueryDict, campaign: Campaign) -> Self:
        return cls(campaign, {name: query[name] for name in query if name not in (DECIDED, AFTER)})

    @property
    def title(self) -> str:
        return "items from Agreement"

    @property
    def fields(self) -> dict[str, Any]:
        return {"agreement": urlencode(self.selection)}

    def list_url(self, round: str, **query: Any) -> str:
        return reverse("agreement_items", args=[self.campaign.id], query=self.selection | query)

    def url_after(self, seen: Sight, item: Item, **query: Any) -> str:
        return self.list_url(item.round, **{AFTER: item.id}, **query)

    def url_among(self, request: HttpRequest, item_ids: Sequence[int]) -> str:
        """Where `url_after` leads in the end, given the count's items in ascending order."""
        after = _number(request, AFTER) or 0
        query = {DECIDED: after} if DECIDED in request.GET else {}
        for place, item_id in enumerate(item_ids):
            if item_id > after:
                paged = replace(self, selection=self.selection | {"page": place // PAGE_ROWS + 1})
                return paged.case_url(item_id, **query)
        return self.list_url("", **query)


@dataclass(frozen=True)
class ReleaseList(Way):
    """What the Release page points out, there or in a follow-up."""

    released_id: int

    @property
    def title(self) -> str:
        return "release"

    @property
    def fields(self) -> dict[str, Any]:
        return {"release": self.released_id}

    def list_url(self, round: str, **query: Any) -> str:
        return reverse("gold_release", args=[self.released_id], query=query)


def way_of(request: HttpRequest, campaign: Campaign) -> Way:
    if "agreement" in request.GET:
        return AgreementList.of(QueryDict(request.GET["agreement"]), campaign)
    if released_id := _number(request, "release"):
        return ReleaseList(campaign, released_id)
    return CaseList.of(request, campaign)


def just_decided(request: HttpRequest, seen: Sight) -> list[Case]:
    """The item that the lead has come from, if any, for "adjudication/just_decided.html"."""
    item_id = _number(request, DECIDED)
    return cases(seen, [item_id]) if item_id else []


def chosen_round(request: HttpRequest, campaign: Campaign) -> str:
    wanted = request.GET.get("round", "")
    return wanted if wanted in (Round.PILOT, Round.MAIN) else campaign.round


def search_words(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:300]


def _number(request: HttpRequest, name: str) -> int | None:
    given = request.GET.get(name, "")
    return int(given) if given.isdecimal() and len(given) < 18 else None
