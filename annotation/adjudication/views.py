from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.access import campaign_for
from annotation.adjudication import decisions
from annotation.adjudication.cases import LISTS, Case, cases, causes, list_sizes, listed
from annotation.adjudication.consensus import Correction, State, agreed_correction
from annotation.adjudication.corrections import all_left_out
from annotation.adjudication.ways import CaseList, chosen_round, just_decided, way_of
from annotation.kinds.judging import judging_of
from annotation.models import Cause, Item
from annotation.visibility import sight
from lexapp.accounts.visitors import user_of
from lexapp.errors import InputError
from lexapp.lexicons.typed import COMMENT_CHARACTERS
from lexapp.pages.rendering import PAGE_ROWS, errors_on, page_of
from lexapp.projects.access import LEADS, MEMBERS
from lexapp.projects.models import Role


class DecisionForm(forms.Form):
    label = forms.CharField()
    cause = forms.ChoiceField(choices=[("", "Not recorded"), *Cause.choices], required=False)
    lemma = forms.CharField(required=False)
    pos = forms.CharField(label="Part of speech", required=False)
    last_seen = forms.IntegerField(widget=forms.HiddenInput)
    text = forms.CharField(label="Remark", required=False, max_length=COMMENT_CHARACTERS)


class PinForm(forms.Form):
    keyword = forms.IntegerField()


@require_safe
def queue(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_for(user_of(request), campaign_id, MEMBERS)
    seen = sight(user_of(request), campaign)
    round, way = chosen_round(request, campaign), CaseList.of(request, campaign)
    name = way.name
    items, sizes = listed(seen, round, name, way.search), list_sizes(seen, round)
    page = page_of(request, range(items.count() if way.search else sizes[name]))
    ids = items.values_list("id", flat=True)[(page.number - 1) * PAGE_ROWS : page.number * PAGE_ROWS]
    found = cases(seen, list(ids))
    context = {
        "campaign": campaign,
        "project": campaign.project,
        "round": round,
        "has_pilot": campaign.has_pilot,
        "shown": name,
        "lists": [(each, title, sizes[each]) for each, title in LISTS.items() if sizes[each] or each == name],
        "sizes": sizes,
        "page": page,
        "cases": found,
        "has_majorities": campaign.people_per_item > 2 or any(len(each.votes) > 2 for each in found),
        "causes": causes(seen, round) if name == State.DECIDED else {},
        "complete": seen.complete,
        "open": round in campaign.open_rounds,
        "names_hidden": decisions.names_hidden(campaign),
        "way": way,
        "just_decided": just_decided(request, seen),
    }
    return render(request, "adjudication/queue.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def case(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, LEADS if request.method == "POST" else MEMBERS)
    seen = sight(user, campaign)
    item = seen.discussed_item(item_id)
    [shown], way = cases(seen, [item.id]), way_of(request, campaign)
    form = DecisionForm(request.POST or None, initial=_initial(shown))
    if form.is_valid():
        with errors_on(form):
            answer = form.cleaned_data
            correction = (
                Correction(answer["lemma"], answer["pos"]) if any((answer["lemma"], answer["pos"])) else None
            )
            decisions.decide(user, item, answer["label"], answer["cause"], correction, answer["last_seen"])
            if answer["text"]:
                decisions.add_remark(user, item, answer["text"])
            return redirect(way.url_after(seen, item, decided=item.id))
    context = {
        "campaign": campaign,
        "project": campaign.project,
        "item": item,
        "case": shown,
        "judging": judging_of(campaign.project.kind),
        "form": form,
        "pins": sorted(set(seen.pins.filter(item=item).values_list("keyword", flat=True))),
        "own_pins": item.pins.filter(annotator=user).values_list("keyword", flat=True),
        "pinning": campaign.project.role_of(user) == Role.LEAD,
        "way": way,
        "list_url": way.list_url(item.round),
        "just_decided": just_decided(request, seen),
    }
    return render(request, "adjudication/case.html", context)


@require_safe
def next_case(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    item = _item_for(request, campaign_id, item_id)
    return redirect(way_of(request, item.campaign).url_after(sight(user_of(request), item.campaign), item))


@require_POST
def remark(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    item = _item_for(request, campaign_id, item_id)
    decisions.add_remark(user_of(request), item, request.POST.get("text", ""))
    return redirect(way_of(request, item.campaign).case_url(item.id))


@require_POST
def pin(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    item, form = _item_for(request, campaign_id, item_id), PinForm(request.POST)
    if not form.is_valid():
        raise InputError("No line was chosen.")
    decisions.toggle_evidence(user_of(request), item, form.cleaned_data["keyword"])
    return redirect(way_of(request, item.campaign).case_url(item.id))


@require_POST
def act(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, LEADS)
    action, round = request.POST.get("action", ""), chosen_round(request, campaign)
    if action in ("hide", "show"):
        decisions.hide_names(user, campaign, action == "hide")
    elif action in decisions.IN_BULK:
        result = decisions.IN_BULK[action](user, campaign, round)
        messages.success(
            request, f"Settled: {result.settled:,}. Ties left for you to decide: {result.left:,}."
        )
        if left_out := all_left_out(sight(user, campaign), round):
            more = f" Release lists {len(left_out) - 1:,} more." if len(left_out) > 1 else ""
            messages.warning(request, left_out[0].explanation + more)
    else:
        raise Http404
    return redirect(CaseList.of(request, campaign).list_url(round))


def _item_for(request: HttpRequest, campaign_id: int, item_id: int) -> Item:
    campaign = campaign_for(user_of(request), campaign_id, MEMBERS)
    return get_object_or_404(sight(user_of(request), campaign).items, id=item_id)


def _initial(shown: Case) -> dict[str, Any]:
    """Where corrections contradict each other, the fields stay empty and the lead has to choose."""
    decided = shown.outcome.correction if shown.decisions else None
    correction = decided or agreed_correction(vote.correction for vote in shown.votes)
    entry = correction.applied_to(shown.outcome.entry)._asdict() if correction else {}
    return {**entry, "cause": shown.outcome.cause, "last_seen": shown.last_judgement}
