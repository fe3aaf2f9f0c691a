from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lexapp.accounts import accounts
from lexapp.accounts.models import User
from lexapp.accounts.visitors import full_link, user_of
from lexapp.errors import InputError
from lexapp.pages.shown_once import redirect_showing, render_showing
from lexapp.projects.members import invitations
from lexapp.projects.members.standing import set_standing
from lexapp.projects.members.views import tell_of_ended_links
from lexapp.projects.models import Invitation

STANDINGS = ("user", "administrator", "disabled")


@never_cache
def people(request: HttpRequest) -> HttpResponse:
    accounts.require_administrator(user_of(request))
    if request.method == "POST":
        link = full_link(request, invitations.invite(user_of(request), None, places=1))
        return redirect_showing(request, request.path, link=link)
    context = {
        "people": accounts.all_accounts().order_by("-is_active", Lower("username")),
        "invitations": Invitation.objects.open().filter(project=None).select_related("created_by"),
    }
    return render_showing(request, "accounts/people.html", context)


@require_POST
@never_cache
def password_reset(request: HttpRequest, user_id: int) -> HttpResponse:
    account = _account_for(request, user_id)
    link = full_link(request, accounts.password_reset_path(user_of(request), account))
    return redirect_showing(request, reverse("people"), link=link, reset_for=account.username)


@require_POST
def standing(request: HttpRequest, user_id: int) -> HttpResponse:
    account, chosen = _account_for(request, user_id), request.POST.get("standing", "")
    if chosen not in STANDINGS:
        raise InputError("Choose a standing.")
    active, administrator = chosen != "disabled", chosen == "administrator"
    ended = set_standing(user_of(request), account, active=active, administrator=administrator)
    messages.success(request, f"{account}: {chosen}.")
    tell_of_ended_links(request, ended)
    return redirect("people")


def _account_for(request: HttpRequest, user_id: int) -> User:
    accounts.require_administrator(user_of(request))
    return get_object_or_404(accounts.all_accounts(), id=user_id)
