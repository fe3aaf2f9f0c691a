import re
import subprocess
import sys

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from lexapp.api.models import Token
from lexapp.api.tokens import issue_token


def status_with(authorization):
    return Client().get("/api/me/", headers={"Authorization": authorization}).status_code


def test_a_token_is_shown_once_stored_hashed_and_works_until_it_is_revoked(lead, client_as):
    pages = client_as(lead)
    made = pages.post("/account/tokens/", {"name": "<b>laptop</b>"}, follow=True)
    [secret] = set(re.findall(r"lexapp_[0-9a-f]{40}", made.text))
    assert "no-store" in made["Cache-Control"]
    later = pages.get("/account/tokens/").text
    assert "&lt;b&gt;laptop" in later
    assert secret not in later
    assert secret[-20:] not in str(list(Token.objects.values()))

    assert status_with(f"Bearer {secret}") == 200
    token = Token.objects.get()
    assert token.last_used
    assert status_with(f"Bearer {token.digest}") == 401
    pages.post(f"/account/tokens/{token.id}/revoke/")
    assert status_with(f"Bearer {secret}") == 401


def test_nobody_sees_or_revokes_the_token_of_another(lead, viewer, client_as):
    secret = issue_token(lead, "notebook of the lead")
    assert "notebook of the lead" not in client_as(viewer).get("/account/tokens/").text
    assert client_as(viewer).post(f"/account/tokens/{Token.objects.get().id}/revoke/").status_code == 404
    assert status_with(f"Bearer {secret}") == 200


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer é", "Basic {}", "{}", "Bearer {}x"])
def test_anything_but_a_valid_token_is_refused(lead, header):
    assert status_with(header.format(issue_token(lead, "test"))) == 401


def test_a_cookie_opens_no_endpoint(lead, client_as):
    response = client_as(lead).get("/api/me/")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_deactivated_account_loses_its_tokens(lead):
    secret = issue_token(lead, "test")
    lead.is_active = False
    lead.save()
    assert status_with(f"Bearer {secret}") == 401


def test_a_new_password_revokes_tokens_but_a_renewed_hash_does_not(lead, settings):
    secret = issue_token(lead, "test")
    lead.password = weak = make_password("old password", salt="short")
    assert lead.check_password("old password")
    assert lead.password != weak
    assert status_with(f"Bearer {secret}") == 200
    lead.set_password("a new password")
    lead.save()
    assert status_with(f"Bearer {secret}") == 401


def test_pages_start_without_the_rest_framework():
    program = (
        "import sys, lexapp.wsgi; from django.template.loader import render_to_string;"
        "render_to_string('api/reference.html');"
        "print([name for name in ('rest_framework', 'drf_spectacular') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
