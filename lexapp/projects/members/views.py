from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lexapp.accounts.forms import NewAccountForm
from lexapp.accounts.visitors import dead_link, full_link, sign_in, user_of
from lexapp.errors import InputError
from lexapp.pages.rendering import errors_on
from lexapp.pages.shown_once import redirect_showing, render_showing
from lexapp.projects.access import LEADS, project_for
from lexapp.projects.members import invitations
from lexapp.projects.members.forms import InvitationForm, RoleForm
from lexapp.projects.members.roles import change_role, members_of, remove_member
from lexapp.projects.models import Invitation, Membership, Role


def tell_of_ended_links(request: HttpRequest, count: int) -> None:
    if count:
        messages.warning(
            request,
            f"{count} open invitation link{pluralize(count, ' was,s were')} revoked, so that they cannot come back "
            "under another name. Whoever has yet to join needs a new link.",
        )


@never_cache
def members(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, LEADS)
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        link = full_link(request, invitations.invite(user_of(request), project, **form.cleaned_data))
        return redirect_showing(request, request.path, link=link)
    context = {
        "project": project,
        "members": members_of(project),
        "former_members": project.memberships.exclude(removed=None).select_related("user"),
        "invitations": project.invitations.open().select_related("created_by"),
        "roles": Role.choices,
        "form": form,
    }
    return render_showing(request, "accounts/members.html", context)


@require_POST
def member_role(request: HttpRequest, project_id: int, user_id: int) -> HttpResponse:
    membership = _membership_for(request, project_id, user_id)
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise InputError("Choose a role.")
    ended = change_role(user_of(request), membership, Role(form.cleaned_data["role"]))
    messages.success(request, f"{membership.user} is now {membership.role}.")
    tell_of_ended_links(request, ended)
    return _back(request, membership)


@require_POST
def member_remove(request: HttpRequest, project_id: int, user_id: int) -> HttpResponse:
    membership = _membership_for(request, project_id, user_id)
    ended = remove_member(user_of(request), membership)
    messages.success(request, f"{membership.user} was removed. Their judgements stay.")
    tell_of_ended_links(request, ended)
    return _back(request, membership)


@login_not_required
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitations.find(token)
    if invitation is None:
        return dead_link(
            request, "If you have joined already, sign in. If not, ask whoever sent it for a new one."
        )
    destination = invitation.project or "home"
    if request.user.is_authenticated:
        if request.method == "POST":
            invitations.accept(user_of(request), invitation)
            return redirect(destination)
        role = invitation.project and invitation.project.role_of(user_of(request))
        return render(request, "accounts/invitation.html", {"invitation": invitation, "present_role": role})
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            newcomer = form.save(commit=False)
            invitations.accept(newcomer, invitation)
            sign_in(request, newcomer)
            return redirect(destination)
    return render(request, "accounts/invitation.html", {"invitation": invitation, "form": form})


@require_POST
def invitation_revoke(request: HttpRequest, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation, id=invitation_id)
    invitations.revoke(user_of(request), invitation)
    messages.success(request, "The link no longer works. Those who joined by it stay.")
    return redirect("members", invitation.project_id) if invitation.project_id else redirect("people")


def _membership_for(request: HttpRequest, project_id: int, user_id: int) -> Membership:
    return get_object_or_404(project_for(user_of(request), project_id, LEADS).memberships, user=user_id)


def _back(request: HttpRequest, membership: Membership) -> HttpResponse:
    still_leads = membership.project.role_of(user_of(request)) == Role.LEAD
    return redirect("members", membership.project_id) if still_leads else redirect("home")
