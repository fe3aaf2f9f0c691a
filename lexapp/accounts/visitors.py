"""Whoever a request comes from, and the links that let them in."""

from typing import cast

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lexapp.accounts.links import public_address
from lexapp.accounts.models import User


def user_of(request: HttpRequest) -> User:
    """The middleware has already sent anonymous visitors to sign in."""
    return cast(User, request.user)


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"advice": advice}, status=404)


def full_link(request: HttpRequest, path: str) -> str:
    return public_address(request.build_absolute_uri("/")) + path
