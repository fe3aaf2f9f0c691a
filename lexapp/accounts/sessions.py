"""Django's sessions in the database, read in plain SQL."""

from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from lexapp.plain_sql import rows


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        live = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
        found = rows(live, self.session_key, connection.ops.adapt_datetimefield_value(timezone.now()))
        return self.decode(found[0][0]) if found else super().load()
