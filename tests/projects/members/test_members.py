from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from threading import Barrier

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotation.queue.turns import next_item
from lexapp.accounts.models import User
from lexapp.errors import InputError
from lexapp.projects.members.invitations import accept, invite
from lexapp.projects.members.roles import change_role, remove_member
from lexapp.projects.members.standing import set_standing
from lexapp.projects.models import Invitation, Role
from tests.accounts.test_accounts import shown_link, sign_up
from tests.api.scripts import bearer
from tests.campaigns import judge
from tests.walk import invitation_link


def test_one_link_brings_in_a_team_of_new_and_existing_accounts(frame_project, lead, outsider, client_as):
    page = reverse("members", args=[frame_project.id])
    path = shown_link(client_as(lead).post(page, {"role": "annotator", "days": 7}))
    sign_up(path, "new-1"), sign_up(path, "new-2")
    assert "Join as outsider" in client_as(outsider).get(path).text
    assert frame_project.role_of(outsider) is None
    client_as(outsider).post(path)
    joined = User.objects.filter(username__in=["new-1", "new-2", "outsider"])
    assert [frame_project.role_of(user) for user in joined] == [Role.ANNOTATOR] * 3
    token = path.split("/")[2]
    assert token not in str(Invitation.objects.values().get()) + client_as(lead).get(page).text


def test_a_taken_username_uses_no_place(frame_project, lead):
    path = invite(lead, frame_project, Role.VIEWER, places=1)
    assert "already exists" in sign_up(path, "LEAD")[1].text
    assert [sign_up(path, name)[1].status_code for name in ("one", "two")] == [302, 404]


def test_a_leads_link_admits_one_person(frame_project, lead):
    path = invite(lead, frame_project, Role.LEAD)
    assert [sign_up(path, name)[1].status_code for name in ("one", "two")] == [302, 404]


def test_an_expired_or_revoked_link_admits_no_one(frame_project, lead, client_as):
    expired = invite(lead, frame_project, Role.ANNOTATOR)
    Invitation.objects.update(expires=timezone.now())
    revoked = invite(lead, frame_project, Role.ANNOTATOR)
    assert Client().get(revoked).status_code == 200
    client_as(lead).post(reverse("invitation_revoke", args=[Invitation.objects.open().get().id]))
    assert [sign_up(path, "late")[1].status_code for path in (expired, revoked)] == [404, 404]


def test_a_link_never_changes_a_members_role(frame_project, lead, annotator, client_as):
    client_as(annotator).post(invite(lead, frame_project, Role.VIEWER))
    assert frame_project.role_of(annotator) == Role.ANNOTATOR


def test_a_removed_member_comes_back_by_a_new_link_only(frame_project, lead, annotator, client_as):
    old = invite(lead, frame_project, Role.ANNOTATOR)
    removal = client_as(lead).post(
        reverse("member_remove", args=[frame_project.id, annotator.id]), follow=True
    )
    assert "1 open invitation link was revoked" in removal.text
    assert client_as(annotator).post(old).status_code == 404
    assert sign_up(old, "another-name")[1].status_code == 404
    client_as(annotator).post(invite(lead, frame_project, Role.ANNOTATOR))
    assert frame_project.role_of(annotator) == Role.ANNOTATOR
    assert sign_up(old, "another-name")[1].status_code == 404


def test_a_removal_by_the_api_ends_the_links_too(frame_project, lead, annotator, outsider):
    link = invite(lead, frame_project, Role.ANNOTATOR)
    Client(headers=bearer(lead)).delete(reverse("api_member", args=[frame_project.id, annotator.id]))
    joining = Client(headers=bearer(outsider)).post(reverse("api_join"), {"link": link}, "application/json")
    assert (joining.status_code, frame_project.role_of(outsider)) == (400, None)


def test_a_lost_right_cannot_be_regained_by_an_open_link(frame_project, lead, viewer, annotator):
    for role in Role:
        invite(lead, frame_project, role)
    assert change_role(lead, annotator.memberships.get(), Role.VIEWER) == 0
    change_role(lead, viewer.memberships.get(), Role.ANNOTATOR)
    assert [each.role for each in Invitation.objects.open()] == [Role.ANNOTATOR]
    set_standing(User.objects.create_superuser("root"), viewer, active=False, administrator=False)
    assert not Invitation.objects.open()


def test_the_upgrade_ends_links_that_were_open_at_an_earlier_removal(frame_project, lead, annotator):
    before = invite(lead, frame_project, Role.ANNOTATOR)
    annotator.memberships.update(removed=timezone.now())
    after = invite(lead, frame_project, Role.ANNOTATOR)
    import_module("lexapp.projects.migrations.0003_end_links_of_former_members").end_links(apps, None)
    assert [Client().get(path).status_code for path in (before, after)] == [404, 200]


def test_reloading_members_makes_no_second_invitation(frame_project, lead, page_as):
    page = page_as(lead)
    page.goto(frame_project.get_absolute_url())
    assert "/join/" in invitation_link(page)
    page.reload()
    assert (page.locator("#link").count(), Invitation.objects.count()) == (0, 1)


def test_the_last_lead_can_neither_leave_nor_step_down(frame_project, lead):
    with pytest.raises(InputError, match="needs a lead"):
        remove_member(lead, lead.memberships.get())
    with pytest.raises(InputError, match="needs a lead"):
        change_role(lead, lead.memberships.get(), Role.VIEWER)


def test_a_lead_who_steps_down_takes_their_links_along(frame_project, lead, viewer, client_as):
    path = invite(lead, frame_project, Role.LEAD)
    for user, role in [(viewer, "lead"), (lead, "viewer")]:
        client_as(lead).post(reverse("member_role", args=[frame_project.id, user.id]), {"role": role})
    assert (frame_project.role_of(lead), frame_project.role_of(viewer)) == (Role.VIEWER, Role.LEAD)
    assert Client().get(path).status_code == 404


def test_a_removed_members_judgements_stay_and_their_claims_return(
    frame_campaign, lead, annotator, client_as
):
    judge(annotator, frame_campaign, "correct", 3)
    next_item(annotator, frame_campaign)
    held = frame_campaign.seats.filter(annotator=annotator)
    assert held.count() > 3
    client_as(lead).post(reverse("member_remove", args=[frame_campaign.project_id, annotator.id]))
    assert list(held.values_list("label", flat=True)) == ["correct"] * 3
    assert client_as(annotator).get(frame_campaign.get_absolute_url()).status_code == 404


def refusals_when_run_together(*actions):
    start = Barrier(len(actions))

    def refused(action):
        start.wait()
        try:
            action()
        except InputError:
            return True
        finally:
            connection.close()
        return False

    with ThreadPoolExecutor(len(actions)) as pool:
        return sum(pool.map(refused, actions))


def test_of_two_leads_who_leave_at_once_one_stays(transactional_db, frame_project, lead, viewer):
    change_role(lead, viewer.memberships.get(), Role.LEAD)
    leaving = [partial(remove_member, user, user.memberships.get()) for user in (lead, viewer)]
    assert refusals_when_run_together(*leaving) == 1


def test_a_link_never_admits_more_people_than_it_has_places(transactional_db, frame_project, lead):
    invite(lead, frame_project, Role.VIEWER, places=2)
    joining = [partial(accept, User(username=f"guest-{n}"), Invitation.objects.get()) for n in range(5)]
    assert refusals_when_run_together(*joining) == 3
    assert User.objects.filter(username__startswith="guest").count() == 2
