import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lexapp.accounts import accounts, links
from lexapp.accounts.models import LinkPurpose, OneTimeLink, User
from lexapp.errors import InputError
from lexapp.projects.members.standing import set_standing
from tests.installation import PASSWORD

NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def sign_up(path, username, password=PASSWORD):
    client = Client()
    return client, client.post(path, {"username": username, "password1": password, "password2": password})


def sign_in(username, password, address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post(reverse("login"), {"username": username, "password": password})


def signed_in(client):
    return client.get(reverse("account")).status_code == 200


def shown_link(response):
    """The page that the answer leads to shows it once, and a reload of that page changes nothing."""
    first, reloaded = (response.client.get(response.url).text for _ in range(2))
    path = re.search(r'id="link" value="http://testserver([^"]+)"', first)[1]
    assert path not in reloaded
    return path


def test_the_first_link_makes_one_administrator(db):
    path, spare = links.issue(LinkPurpose.FIRST_ACCOUNT), links.issue(LinkPurpose.FIRST_ACCOUNT)
    client, _ = sign_up(path, "first")
    assert signed_in(client)
    assert [sign_up(link, "second")[1].status_code for link in (path, spare)] == [404, 404]
    assert list(User.objects.values_list("username", "is_superuser")) == [("first", True)]


def test_a_weak_password_leaves_the_first_link_usable(db):
    path = links.issue(LinkPurpose.FIRST_ACCOUNT)
    assert "too common" in sign_up(path, "first", "password")[1].text
    assert sign_up(path, "first")[1].status_code == 302


def test_a_sign_in_link_works_once_and_for_nothing_else(lead):
    path, first, second = links.sign_in_path(lead), Client(), Client()
    assert second.get(path.replace("enter", "new-password")).status_code == 404
    second.head(path)
    first.get(path)
    assert (second.get(path).status_code, first.get(path).status_code) == (404, 302)
    assert (signed_in(first), signed_in(second)) == (True, False)


def test_the_demos_visitor_can_come_back_after_signing_out(db):
    path, client = links.sign_in_path(User.objects.create_user("visitor")), Client()
    client.get(path)
    assert path in client.post(reverse("logout"), follow=True).text
    assert path not in Client().get(reverse("login")).text
    client.get(path)
    assert signed_in(client)


def test_home_leads_an_administrator_to_people_and_downloads(lead, client_as):
    pages = [client_as(user).get("/").text for user in (User.objects.create_superuser("root"), lead)]
    for name in ("people", "downloads"):
        assert [reverse(name) in page for page in pages] == [True, False]


def test_a_link_expires(lead):
    path = links.sign_in_path(lead)
    OneTimeLink.objects.update(expires=timezone.now())
    assert Client().get(path).status_code == 404


def test_a_username_is_found_in_any_case_and_with_stray_spaces(lead):
    assert sign_in(" Lead ", "lead's password").status_code == 302


def test_guessing_is_paused_for_that_name_at_that_address_only(lead, viewer):
    guesses = [sign_in(name, "wrong") for name in ("lead", "Lead", "LEAD", "leaD", "lEad")]
    assert [guess.status_code for guess in guesses] == [200, 200, 200, 200, 429]
    assert "paused for 10 min" in sign_in("lead", "lead's password").text
    assert sign_in("viewer", "viewer's password").status_code == 302
    assert sign_in("lead", "lead's password", "127.0.0.2").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=11))
    assert sign_in("lead", "lead's password").status_code == 302


@pytest.mark.parametrize("username", ["", "a\0b", "x" * 1000])
def test_an_odd_username_is_only_a_failed_sign_in(db, username):
    assert sign_in(username, "wrong").status_code == 200


def test_a_reset_link_replaces_the_password_ends_old_sessions_and_lifts_the_pause(
    administrator, annotator, client_as
):
    old_session = client_as(annotator)
    for _ in range(5):
        sign_in("annotator", "wrong")
    path = shown_link(client_as(administrator).post(reverse("password_reset", args=[annotator.id])))
    assert Client().post(path, NEW_PASSWORD).status_code == 302
    assert Client().get(path).status_code == 404
    assert not signed_in(old_session)
    assert sign_in("annotator", PASSWORD).status_code == 302


def test_a_lead_cannot_reset_a_members_password(frame_project, lead, annotator, client_as):
    assert client_as(lead).post(reverse("password_reset", args=[annotator.id])).status_code == 403
    assert not OneTimeLink.objects.exists()


def test_changing_a_password_needs_the_old_one_and_signs_out_other_browsers(lead, client_as):
    here, elsewhere = client_as(lead), client_as(lead)
    assert here.post(reverse("account"), {"old_password": "wrong", **NEW_PASSWORD}).status_code == 200
    assert signed_in(elsewhere)
    here.post(reverse("account"), {"old_password": "lead's password", **NEW_PASSWORD})
    assert (signed_in(here), signed_in(elsewhere)) == (True, False)


def test_people_choose_their_own_name(lead, client_as):
    client_as(lead).post(reverse("account"), {"name": " Première "})
    assert str(User.objects.get()) == "Première"


def test_a_disabled_account_is_signed_out_and_its_links_die(administrator, annotator, client_as):
    session, path = client_as(annotator), accounts.password_reset_path(administrator, annotator)
    client_as(administrator).post(reverse("standing", args=[annotator.id]), {"standing": "disabled"})
    assert not signed_in(session)
    assert Client().get(path).status_code == 404
    assert sign_in("annotator", "annotator's password").status_code == 200


def test_the_last_administrator_stays(administrator):
    with pytest.raises(InputError, match="another administrator"):
        set_standing(administrator, administrator, active=True, administrator=False)


def test_an_administrator_invites_someone_without_a_project(administrator, client_as):
    path = shown_link(client_as(administrator).post(reverse("people")))
    client, _ = sign_up(path, "colleague")
    assert signed_in(client)
    assert not User.objects.get(username="colleague").is_superuser
    assert sign_up(path, "another")[1].status_code == 404


def test_an_unknown_host_name_is_told_what_to_set(client):
    response = client.get("/", headers={"Host": "lexapp.example.org"})
    assert (response.status_code, "LEXAPP_URL" in response.text) == (400, True)


def test_someone_signed_out_meanwhile_returns_to_the_form_and_never_to_another_site(frame_project, lead):
    page, action = (
        reverse("members", args=[frame_project.id]),
        reverse("member_remove", args=[frame_project.id, 1]),
    )
    for referer, destination in [(f"http://testserver{page}",) * 2, ("http://elsewhere.example/", "/")]:
        client = Client()
        sign_in_page = client.post(action, headers={"Referer": referer}).url
        assert (
            client.post(sign_in_page, {"username": "lead", "password": "lead's password"}).url == destination
        )
