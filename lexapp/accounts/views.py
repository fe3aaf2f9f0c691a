from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from lexapp.accounts import accounts, links
from lexapp.accounts.forms import ChangePasswordForm, NewAccountForm, NewPasswordForm, OwnNameForm, SignInForm
from lexapp.accounts.models import LinkPurpose, User
from lexapp.accounts.visitors import dead_link, sign_in, user_of
from lexapp.pages.rendering import errors_on

_ENTRANCE_COOKIE = f"{settings.SESSION_COOKIE_NAME}_entrance"


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        token = self.request.COOKIES.get(_ENTRANCE_COOKIE, "")
        entrance = token if links.find(LinkPurpose.SIGN_IN, token) else ""
        return super().get_context_data(accounts=User.objects, entrance=entrance, **given)


@login_not_required
@never_cache
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(LinkPurpose.FIRST_ACCOUNT, token)
    if link is None:
        return dead_link(
            request, "If no one has an account yet, the server prints a new one each time it starts."
        )
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            newcomer = form.save(commit=False)
            accounts.register_first(link, newcomer)
            sign_in(request, newcomer)
            return redirect("home")
    return render(request, "accounts/first_account.html", {"form": form})


@login_not_required
@never_cache
def sign_in_by_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(LinkPurpose.SIGN_IN, token)
    response = redirect("home")
    if link and link.user:
        if request.method == "HEAD":  # A program that previews the link must not use it up.
            return HttpResponse()
        if link.user.has_usable_password():
            links.use_up(link)
        else:
            # The demo's visitor has no other way in, so the link stays good and the sign-in page offers it.
            response.set_cookie(_ENTRANCE_COOKIE, token, httponly=True, samesite="Lax")
        sign_in(request, link.user)
    elif not request.user.is_authenticated:
        return dead_link(request, "Run the command that printed it again, and it prints a new one.")
    return response


@login_not_required
@never_cache
def new_password(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(LinkPurpose.NEW_PASSWORD, token)
    if link is None or link.user is None:
        return dead_link(request, "Ask the administrator for a new one.")
    form = NewPasswordForm(link.user, request.POST or None)
    if form.is_valid():
        accounts.store_password(form.save(commit=False), link)
        sign_in(request, link.user)
        messages.success(request, "Your new password is set.")
        return redirect("home")
    return render(request, "accounts/new_password.html", {"form": form, "account": link.user})


def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    name_form = OwnNameForm(request.POST if "name" in request.POST else None, initial={"name": user.name})
    password_form = ChangePasswordForm(user, request.POST if "old_password" in request.POST else None)
    if name_form.is_valid():
        accounts.rename(user, name_form.cleaned_data["name"])
        messages.success(request, "Your name is saved.")
        return redirect("account")
    if password_form.is_valid():
        accounts.store_password(password_form.save(commit=False))
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed, and your other browsers are signed out.")
        return redirect("account")
    return render(request, "accounts/account.html", {"name_form": name_form, "password_form": password_form})
