from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from annotation.models import Involvement, Item, Seat
from annotation.queue.turns import next_item
from lexapp.plain_sql import instances, rows, run
from lexapp.transactions import insert_rows


@pytest.mark.parametrize("model", [Item, Seat, Involvement])
def test_instances_are_those_of_the_orm(frame_campaign, annotator, model):
    def fields(instance):
        values = (getattr(instance, field.attname) for field in model._meta.concrete_fields)
        return [(type(value), value) for value in values]

    next_item(annotator, frame_campaign)
    found = instances(model, f"SELECT *, id + 1 AS following FROM {model._meta.db_table} ORDER BY id")
    assert list(map(fields, found)) == list(map(fields, model.objects.order_by("id"))) != []
    assert found[0].following == found[0].id + 1


@pytest.mark.parametrize("count", [0, 1, 500, 1003])
def test_many_rows_are_all_inserted(db, count):
    run("CREATE TEMPORARY TABLE words (place integer, word text)")
    words = [(place, f"{place}% 's" if place % 3 else None) for place in range(count)]
    insert_rows("words", ("place", "word"), iter(words))
    assert rows("SELECT place, word FROM words ORDER BY place") == words


def test_an_expired_session_is_signed_out(lead, client_as):
    client = client_as(lead)
    assert client.get("/").status_code == 200
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get("/").status_code == 302
