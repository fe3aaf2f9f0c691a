import uuid
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from annotation.access import campaign_for, desk_campaign, given_item, item_to_answer
from annotation.kinds.judging import describe, judging_of
from annotation.models import Campaign, Item, Round
from annotation.queue import desk, statements
from annotation.queue.history import own_answers, own_skips, with_standings
from annotation.queue.judging import AlreadyAnswered, Answer, AnswerStands, set_pin
from annotation.queue.proposals import propose, withdraw_addition
from annotation.queue.readings import note_reading
from annotation.queue.turns import CampaignClosed, retake_skipped, set_judging
from lexapp.accounts.models import User
from lexapp.accounts.visitors import user_of
from lexapp.errors import InputError
from lexapp.lexicons.parts_of_speech import PARTS_OF_SPEECH
from lexapp.lexicons.typed import COMMENT_CHARACTERS
from lexapp.pages.rendering import page_of
from lexapp.pages.requests import HtmxRequest
from lexapp.projects.access import JUDGES
from lexapp.projects.kinds import LABELS, UNLINKED_LABELS
from lexapp.projects.templatetags.pages import notation

Value = TypeVar("Value")


def _from_outbox(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For what the browser sends again until it is stored. These two statuses tell it to keep trying."""

    @wraps(view)
    def receive(request: HttpRequest, **place: int) -> HttpResponse:
        user_id = str(user_of(request).id)
        if request.POST.get("user", user_id) != user_id:
            return _plain("Someone else is signed in.", 401)
        try:
            return view(request, **place)
        except CampaignClosed as error:
            return _plain(str(error), 423)

    return receive


@require_GET
@never_cache
def judge(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, JUDGES)
    screen = desk.screen(user, campaign, _asked_item(user, campaign, request.GET))
    context = _card_context(user, campaign, screen)
    if request.htmx:
        return render(request, "annotation/card.html", context)
    return render(request, "annotation/judge.html", context | _page_context(user, campaign))


@require_GET
@never_cache
def judge_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, JUDGES)
    screen = desk.screen(user, campaign, _asked_item(user, campaign, request.GET))
    if screen.card is None or screen.card.item.round == Round.PRACTICE:
        return redirect("judge", campaign.id)
    context = _card_context(user, campaign, screen) | _page_context(user, campaign)
    cards = desk.batch_cards(user, screen.card.item)
    last = campaign.project.kind.labels[-1].id
    names = sorted({(UNLINKED_LABELS if card.item.unlinked else LABELS)[last].name for card in cards})
    return render(
        request, "annotation/list.html", context | {"cards": cards, "last_label": "” or “".join(names)}
    )


@require_POST
@_from_outbox
def answer(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    """Stores an answer or a skip, and sends the next card; or, with `stay`, how the item now stands."""
    user, sent = user_of(request), request.POST
    given, item = _answer(sent), item_to_answer(desk_campaign(user, campaign_id), item_id)
    campaign = item.campaign
    advance, status, notice = "stay" not in sent, 200, ""
    try:
        if "skip" in sent:
            screen = desk.skip_and_advance(user, item, sent.get("comment", ""), advance)
        else:
            screen = desk.answer_and_advance(user, item, given, advance)
    except (AlreadyAnswered, AnswerStands) as error:
        screen, status, notice = desk.screen(user, campaign, item), 409, str(error)
    context = _card_context(user, campaign, screen) | {"notice": notice}
    return render(request, f"annotation/{'card' if advance else 'row_answer'}.html", context, status=status)


@require_GET
def item_lines(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, JUDGES)
    item = given_item(user, campaign, item_id)
    context = {"campaign": campaign, "item": item, "about": describe(campaign, item), "pinning": True}
    return render(
        request, "annotation/lines.html", context | {"pins": statements.pinned_keywords(item.id, user.id)}
    )


@require_POST
@_from_outbox
def pin(request: HttpRequest, campaign_id: int, item_id: int, keyword: int) -> HttpResponse:
    user = user_of(request)
    item = given_item(user, campaign_for(user, campaign_id, JUDGES), item_id)
    set_pin(user, item, keyword, request.POST.get("pinned") == "true")
    return HttpResponse(status=204)


@require_POST
def proposal(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    """Adds the entry, and says what became of it; with `preview`, only shows how it would read."""
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, JUDGES)
    beside = given_item(user, campaign, item_id)
    form = judging_of(campaign.project.kind).proposal_form(request.POST)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise InputError(f"{form[name].label}: {errors[0]}")
    entry = form.entry(beside)
    if "preview" in request.POST:
        wording = campaign.run.describe(entry) if entry.frame else ""
        return HttpResponse(format_html("{} – {}", notation(entry.frame), wording) if wording else "")
    addition = propose(user, beside, entry, form.cleaned_data["comment"])
    return JsonResponse({"item": addition.item.id, "note": addition.note})


@require_POST
def withdrawal(request: HttpRequest, campaign_id: int, item_id: int) -> HttpResponse:
    user = user_of(request)
    withdraw_addition(user, given_item(user, campaign_for(user, campaign_id, JUDGES), item_id))
    return HttpResponse(status=204)


@require_POST
@_from_outbox
def reading(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    versions = campaign_for(user, campaign_id, JUDGES).guidelines
    note_reading(user, get_object_or_404(versions, version=_parsed(request.POST, "version", int)))
    return HttpResponse(status=204)


@require_POST
def retake(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    retake_skipped(user, campaign_for(user, campaign_id, JUDGES))
    return redirect("judge", campaign_id)


@require_POST
def join(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user, joins = user_of(request), "leave" not in request.POST
    set_judging(user, campaign_for(user, campaign_id, JUDGES), joins)
    return redirect("judge" if joins else "campaign", campaign_id)


@require_GET
def history(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, JUDGES)
    words, show = request.GET.get("q", "").replace("\0", "")[:200], request.GET.get("show", "")
    label = show if show in campaign.project.kind.label_ids else ""
    rows: Any = own_answers(user, campaign, words, label, unsure_only=show == "unsure")
    if show == "skipped":
        rows = own_skips(user, campaign, words)
    context = {"campaign": campaign, "project": campaign.project, "words": words, "show": show}
    page = page_of(request, rows)
    if show != "skipped":
        page.object_list = with_standings(page, campaign)
    return render(request, "annotation/history.html", context | {"page": page})


def _plain(text: str, status: int = 200) -> HttpResponse:
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def _asked_item(user: User, campaign: Campaign, query: QueryDict) -> Item | None:
    item_id = _parsed(query, "item", int)
    return None if item_id is None else given_item(user, campaign, item_id)


def _parsed(sent: QueryDict, name: str, parse: Callable[[str], Value]) -> Value | None:
    try:
        return parse(str(sent[name])) if sent.get(name) else None
    except ValueError as error:
        raise InputError(f"The request’s “{name}” is not valid.") from error


def _answer(sent: QueryDict) -> Answer:
    # By hand, since building a form would take a tenth of the request's time.
    return Answer(
        label=sent.get("label", ""),
        unsure=sent.get("unsure") == "true",
        comment=sent.get("comment", ""),
        corrected_lemma=sent.get("lemma", ""),
        corrected_pos=sent.get("pos", ""),
        seconds=_parsed(sent, "seconds", float),
        key=_parsed(sent, "key", uuid.UUID) or uuid.uuid4(),
        replaces=_parsed(sent, "replaces", int),
        guidelines_version=_parsed(sent, "guidelines", int),
    )


def _card_context(user: User, campaign: Campaign, screen: desk.Screen) -> dict[str, Any]:
    context = {"campaign": campaign, "screen": screen, "card": screen.card, "pinning": True}
    if screen.card is None:
        return context | {"skipped": own_skips(user, campaign).count()}
    item = screen.card.item
    return context | {
        "item": item,
        "pins": statements.pinned_keywords(item.id, user.id),
        # Only a verb has so few items that they are listed beside it.
        "siblings": SimpleLazyObject(lambda: statements.frames_beside(item, user.id)),
    }


def _page_context(user: User, campaign: Campaign) -> dict[str, Any]:
    judging = judging_of(campaign.project.kind)
    return {
        "project": campaign.project,
        "kind": campaign.project.kind,
        "at_desk": True,
        "guidelines": campaign.guidelines.first(),
        "trail": desk.trail(user, campaign),
        "judging": judging,
        "proposal": judging.proposal_form(auto_id="proposed_%s"),
        "parts_of_speech": PARTS_OF_SPEECH,
        "comment_characters": COMMENT_CHARACTERS,
    }
