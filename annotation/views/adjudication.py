from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation import adjudication
from annotation.access import campaign_for
from annotation.cases import LISTS, Case, cases, causes, following, list_sizes, listed
from annotation.consensus import Correction, State, agreed_correction
from annotation.judging import COMMENT_CHARACTERS
from annotation.models import Campaign, Cause, Item, Round
from annotation.visibility import sight
from lexapp.errors import InputError
from lexapp.projects.access import LEADS, MEMBERS, user_of
from lexapp.projects.models import Role
from lexapp.projects.rendering import PAGE_ROWS, errors_on, page_of


class DecisionForm(forms.Form):
    label = forms.CharField()
    cause = forms.ChoiceField(choices=[("", "Not recorded"), *Cause.choices], required=False)
    lemma = forms.CharField(required=False)
    pos = forms.CharField(label="Part of speech", required=False)
    last_seen = forms.IntegerField(widget=forms.HiddenInput)
    text = forms.CharField(label="Remark", required=False, max_length=COMMENT_CHARACTERS)


class PinForm(forms.Form):
    keyword = forms.IntegerField()


def chosen_round(request: HttpRequest, campaign: Campaign) -> str:
    wanted = request.GET.get("round", "")
    return wanted if wanted in (Round.PILOT, Round.MAIN) else campaign.round


def has_pilot(campaign: Campaign) -> bool:
    return campaign.items.filter(round=Round.PILOT).exists()


def search_words(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:300]


@require_safe
def queue(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_for(user_of(request), campaign_id, MEMBERS)
    seen = sight(user_of(request), campaign)
    round, name = chosen_round(request, campaign), _chosen_list(request)
    items, sizes = listed(seen, round, name, search_words(request)), list_sizes(seen, round)
    page = page_of(request, range(items.count() if search_words(request) else sizes[name]))
    ids = items.values_list("id", flat=True)[(page.number - 1) * PAGE_ROWS : page.number * PAGE_ROWS]
    found = cases(seen, list(ids))
    context = {
        "campaign": campaign,
        "project": campaign.project,
        "round": round,
        "has_pilot": has_pilot(campaign),
        "shown": name,
        "lists": [(each, title, sizes[each]) for each, title in LISTS.items() if sizes[each] or each == name],
        "sizes": sizes,
        "page": page,
        "cases": found,
        "has_majorities": campaign.judges > 2 or any(len(each.votes) > 2 for each in found),
        "causes": causes(seen, round) if name == State.DECIDED else {},
        "complete": seen.complete,
        "open": round in campaign.open_rounds,
        "names_hidden": adjudication.names_hidden(campaign),
        "way": _way(request),
    }
    return render(request, "adjudication/queue.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def case(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, LEADS if request.method == "POST" else MEMBERS)
    seen = sight(user, campaign)
    item = get_object_or_404(seen.items.exclude(round=Round.PRACTICE), id=item_id)
    [shown] = cases(seen, [item.id])
    form = DecisionForm(request.POST or None, initial=_initial(shown))
    if form.is_valid():
        with errors_on(form):
            answer = form.cleaned_data
            correction = (
                Correction(answer["lemma"], answer["pos"]) if any((answer["lemma"], answer["pos"])) else None
            )
            adjudication.decide(user, item, answer["label"], answer["cause"], correction, answer["last_seen"])
            if answer["text"]:
                adjudication.add_remark(user, item, answer["text"])
            return _onwards(request, item, decided=item.id)
    before = request.GET.get("decided", "")
    context = {
        "campaign": campaign,
        "project": campaign.project,
        "item": item,
        "case": shown,
        "form": form,
        "list_title": LISTS[_chosen_list(request)],
        "pins": sorted(set(seen.pins.filter(item=item).values_list("keyword", flat=True))),
        "own_pins": item.pins.filter(annotator=user).values_list("keyword", flat=True),
        "pinning": campaign.project.role_of(user) == Role.LEAD,
        "previous": cases(seen, [int(before)]) if before.isdecimal() and len(before) < 18 else [],
        "way": _way(request),
    }
    return render(request, "adjudication/case.html", context)


@require_safe
def next_case(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    return _onwards(request, _item_for(request, campaign_id, item_id))


@require_POST
def remark(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    item = _item_for(request, campaign_id, item_id)
    adjudication.add_remark(user_of(request), item, request.POST.get("text", ""))
    return redirect(reverse("case", args=[campaign_id, item_id], query=_way_fields(request)))


@require_POST
def pin(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    item, form = _item_for(request, campaign_id, item_id), PinForm(request.POST)
    if not form.is_valid():
        raise InputError("No line was chosen.")
    adjudication.toggle_evidence(user_of(request), item, form.cleaned_data["keyword"])
    return redirect(reverse("case", args=[campaign_id, item_id], query=_way_fields(request)))


@require_POST
def act(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, LEADS)
    action, round = request.POST.get("action"), chosen_round(request, campaign)
    if action in ("hide", "show"):
        adjudication.hide_names(user, campaign, action == "hide")
    elif action in ("majorities", "unfinished"):
        accept = adjudication.accept_majorities if action == "majorities" else adjudication.accept_unfinished
        result = accept(user, campaign, round)
        messages.success(
            request, f"Settled: {result.settled:,}. Ties left for you to decide: {result.left:,}."
        )
    else:
        raise Http404
    return redirect(
        reverse("adjudication", args=[campaign.id], query={"round": round, **_way_fields(request)})
    )


def _item_for(request: HttpRequest, campaign_id: int, item_id: int) -> Item:
    campaign = campaign_for(user_of(request), campaign_id, MEMBERS)
    return get_object_or_404(sight(user_of(request), campaign).items, id=item_id)


def _chosen_list(request: HttpRequest) -> str:
    name = request.GET.get("show", "")
    return name if name in LISTS else State.DISPUTED.value


def _way_fields(request: HttpRequest) -> dict[str, str]:
    """The list that the reader is working through."""
    return {"show": _chosen_list(request), **({"q": words} if (words := search_words(request)) else {})}


def _way(request: HttpRequest) -> str:
    return urlencode(_way_fields(request))


def _onwards(request: HttpRequest, item: Item, **query: Any) -> HttpResponse:
    items = listed(
        sight(user_of(request), item.campaign), item.round, _chosen_list(request), search_words(request)
    )
    if next_id := following(items, item):
        return redirect(reverse("case", args=[item.campaign_id, next_id], query=_way_fields(request) | query))
    return redirect(
        reverse("adjudication", args=[item.campaign_id], query={"round": item.round, **_way_fields(request)})
    )


def _initial(shown: Case) -> dict[str, Any]:
    """Where corrections contradict each other, the fields stay empty and the lead has to choose."""
    decided = shown.outcome.correction if shown.decisions else None
    correction = decided or agreed_correction(vote.correction for vote in shown.votes)
    entry = correction.applied_to(shown.outcome.entry)._asdict() if correction else {}
    return {**entry, "cause": shown.outcome.cause, "last_seen": shown.last_judgement}
