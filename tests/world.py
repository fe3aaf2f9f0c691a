"""People and projects for tests."""

import pytest
from django.test import Client

from lexapp.accounts.models import User
from lexapp.overview.sample import add_frame_sample, add_valency_sample
from lexapp.projects.kinds.frames import FRAMES
from lexapp.projects.kinds.valency import VALENCY
from lexapp.projects.models import Membership, Role
from lexapp.projects.projects import create_project


def person(name):
    @pytest.fixture(name=name)
    def user(db):
        return User.objects.create_user(name, password=f"{name}'s password")

    return user


_lead, _viewer, _outsider = map(person, ["lead", "viewer", "outsider"])
_annotator, _second_annotator = map(person, ["annotator", "second_annotator"])


@pytest.fixture
def new_project(lead, annotator, second_annotator, viewer):
    def staffed(kind, language):
        project = create_project(lead, f"{kind.name} ({language})", kind, language)
        for user, role in [
            (annotator, Role.ANNOTATOR),
            (second_annotator, Role.ANNOTATOR),
            (viewer, Role.VIEWER),
        ]:
            Membership.objects.create(project=project, user=user, role=role)
        return project

    return staffed


@pytest.fixture
def frame_project(new_project):
    return new_project(FRAMES, "de")


@pytest.fixture
def valency_project(new_project):
    return new_project(VALENCY, "fr")


@pytest.fixture
def frame_run(lead, frame_project):
    return add_frame_sample(lead, frame_project)


@pytest.fixture
def valency_run(lead, valency_project):
    return add_valency_sample(lead, valency_project)


@pytest.fixture
def client_as():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def administrator(db):
    return User.objects.create_superuser("administrator")
