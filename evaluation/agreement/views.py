from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from annotation.access import campaign_for
from annotation.adjudication.cases import cases
from annotation.adjudication.ways import AFTER, AgreementList, chosen_round, just_decided
from annotation.models import Campaign
from evaluation.agreement.export import item_download, judgement_download
from evaluation.agreement.figures import (
    AgreementReport,
    ItemSelection,
    Part,
    agreement_report,
    last_judgement,
    pairs_behind,
    selected_items,
)
from evaluation.agreement.ratings import Ratings, distinct_names, ratings
from lexapp.accounts.visitors import user_of
from lexapp.errors import InputError
from lexapp.files.export import TABLE_FORMATS
from lexapp.pages.rendering import page_of, table_download
from lexapp.projects.access import READERS

_GROUP_ROWS = 20
_SORT_KEYS: dict[str, Callable[[Part], Any]] = {
    "name": lambda part: part.name.casefold(),
    "items": lambda part: part.summary.items,
    "observed": lambda part: part.summary.observed.value,
    "kappa": lambda part: part.summary.fleiss_kappa.value,
}


class ItemSelectionForm(forms.Form):
    first_label = forms.CharField(required=False)
    second_label = forms.CharField(required=False)
    first = forms.IntegerField(required=False)
    second = forms.IntegerField(required=False)
    group = forms.CharField(required=False, strip=False)
    stratum = forms.CharField(required=False)
    period = forms.CharField(required=False)
    left_out = forms.BooleanField(required=False)


@require_safe
def dashboard(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_for(user_of(request), campaign_id, READERS)
    stamp = last_judgement(campaign)
    if request.headers.get("Last-Judgement") == stamp:
        return HttpResponse(status=204)
    counted = _ratings(request, campaign)
    report = agreement_report(counted)
    sort = request.GET.get("sort", "")
    sort = sort if sort.removeprefix("-") in _SORT_KEYS else "observed"
    context = {
        **_context(request, counted),
        "report": report,
        "stamp": stamp,
        "has_pilot": campaign.has_pilot,
        "complete": counted.seen.complete,
        "left_out": report.items - report.overall.summary.items,
        "out_of_kappa": counted.out_of_kappa,
        "sort": sort,
        "page": page_of(request, _sorted(report.by_group, sort), _GROUP_ROWS),
        "formats": TABLE_FORMATS,
        **_confusion(request, report),
    }
    return render(request, "agreement/dashboard.html", context)


@require_safe
def items(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_for(user_of(request), campaign_id, READERS)
    form = ItemSelectionForm(request.GET)
    if not form.is_valid():
        raise InputError("This link names no part of the dashboard.")
    selection, counted = ItemSelection(**form.cleaned_data), _ratings(request, campaign)
    item_ids, way = selected_items(counted, selection), AgreementList.of(request.GET, campaign)
    if AFTER in request.GET:
        return redirect(way.url_among(request, item_ids))
    page = page_of(request, item_ids)
    names = distinct_names(counted.annotators)
    asked = [(selection.first, selection.first_label), (selection.second, selection.second_label)]
    context = {
        **_context(request, counted),
        "selection": selection,
        "asked": [
            (names.get(person or 0, ""), label if label in campaign.project.kind.label_ids else "")
            for person, label in asked
            if person or label
        ],
        "page": page,
        "cases": cases(counted.seen, list(page)),
        "way": way,
        "pairs": pairs_behind(counted, selection),
        "just_decided": just_decided(request, counted.seen),
    }
    return render(request, "agreement/items.html", context)


@require_safe
def download(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    campaign = campaign_for(user_of(request), campaign_id, READERS)
    anonymised, ending = "anonymised" in request.GET, request.GET.get("format", "csv")
    if request.GET.get("table") == "items":
        title, table = item_download(_ratings(request, campaign), anonymised)
    else:
        title, table = judgement_download(user_of(request), campaign, anonymised)
    return table_download(title, ending, *table)


def _ratings(request: HttpRequest, campaign: Campaign) -> Ratings:
    counted = ratings(user_of(request), campaign, chosen_round(request, campaign))
    return counted.without(counted.score_visitors) if "blind" in request.GET else counted


def _context(request: HttpRequest, counted: Ratings) -> dict[str, Any]:
    campaign, blind = counted.seen.campaign, "blind" in request.GET
    scope = urlencode({"round": counted.round, **({"blind": "1"} if blind else {})})
    return {
        "campaign": campaign,
        "project": campaign.project,
        "round": counted.round,
        "blind": blind,
        "scope": scope,
    }


def _sorted(parts: list[Part], sort: str) -> list[Part]:
    """Undefined figures come last, whichever way the rest is sorted."""
    key = _SORT_KEYS[sort.removeprefix("-")]
    defined = sorted((part for part in parts if key(part) is not None), key=key, reverse=sort.startswith("-"))
    return defined + [part for part in parts if key(part) is None]


def _confusion(request: HttpRequest, report: AgreementReport) -> dict[str, Any]:
    """The matrix of the pair that was asked for, of the only pair, or else of all pairs together."""
    named = {f"{pair.first.id}-{pair.second.id}": pair for pair in report.pairs}
    pair = report.pairs[0] if len(named) == 1 else named.get(request.GET.get("pair", ""))
    counts, items = (pair.confusion,) * 2 if pair else (report.confusion, report.confusion_items)
    return {
        "pair": pair,
        "counts_items": counts == items,
        "matrix": [
            (label, list(zip(report.labels, *row, strict=True)))
            for label, *row in zip(report.labels, counts, items, strict=True)
        ],
    }
