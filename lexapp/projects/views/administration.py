from typing import Any

from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lexapp.errors import InputError
from lexapp.projects import accounts, invitations
from lexapp.projects.access import user_of
from lexapp.projects.models import Invitation, User
from lexapp.projects.views.members import full_link

STANDINGS = ("user", "administrator", "disabled")


@never_cache
def people(request: HttpRequest) -> HttpResponse:
    accounts.require_administrator(user_of(request))
    if request.method == "POST":
        return _people_page(
            request, link=full_link(request, invitations.invite(user_of(request), None, places=1))
        )
    return _people_page(request)


@require_POST
@never_cache
def password_reset(request: HttpRequest, user_id: int) -> HttpResponse:
    account = _account_for(request, user_id)
    link = full_link(request, accounts.password_reset_path(user_of(request), account))
    return _people_page(request, link=link, reset_for=account)


@require_POST
def standing(request: HttpRequest, user_id: int) -> HttpResponse:
    account, chosen = _account_for(request, user_id), request.POST.get("standing", "")
    if chosen not in STANDINGS:
        raise InputError("Choose a standing.")
    active, administrator = chosen != "disabled", chosen == "administrator"
    accounts.set_standing(user_of(request), account, active=active, administrator=administrator)
    messages.success(request, f"{account}: {chosen}.")
    return redirect("people")


def _account_for(request: HttpRequest, user_id: int) -> User:
    accounts.require_administrator(user_of(request))
    return get_object_or_404(accounts.all_accounts(), id=user_id)


def _people_page(request: HttpRequest, **shown: Any) -> HttpResponse:
    context = {
        "people": accounts.all_accounts().order_by("-is_active", Lower("username")),
        "invitations": Invitation.objects.open().filter(project=None).select_related("created_by"),
        **shown,
    }
    return render(request, "accounts/people.html", context)
