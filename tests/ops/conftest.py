import pytest

from lexapp.projects.models import User


@pytest.fixture
def administrator(db):
    return User.objects.create_superuser("administrator")
