"""Refuses an upload by its headers. Waitress would otherwise spool all of it to disk before Django is asked."""

import shutil
import tempfile

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, close_old_connections
from django.http.cookie import parse_cookie
from django.utils.module_loading import import_string
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error, RequestEntityTooLarge

from lexapp.errors import DISK_FULL
from lexapp.files import limits

ANONYMOUS_BYTES = limits.MIB


class SignedOut(Error):
    code = 401
    reason = "Unauthorized"


class NoRoom(Error):
    code = 507
    reason = "Insufficient Storage"


class GatedParser(HTTPRequestParser):
    admitted = has_room = False

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            self.error.body = (
                f"The upload limit is {limits.UPLOAD_BYTES // limits.MIB} MB. "
                "Add larger files on the server, with `lexapp add`."
            )
        elif not self.admitted and max(self.content_length, self.body_bytes_received) > ANONYMOUS_BYTES:
            self.admitted = self._signed_in()
            if not self.admitted:
                self.error, self.completed = (
                    SignedOut("Sign in before you upload files, or send a valid token."),
                    True,
                )
        if not (self.error or self.has_room) and self.content_length > self.adj.inbuf_overflow:
            folders = (tempfile.gettempdir(), settings.DATA_FOLDER)
            self.has_room = all(shutil.disk_usage(folder).free > self.content_length for folder in folders)
            if not self.has_room:
                self.error, self.completed = NoRoom(DISK_FULL), True
        if self.error:
            # Waitress would invite the body of a request that it has already refused.
            self.expect_continue = False
        return consumed

    def _signed_in(self) -> bool:
        session_key = parse_cookie(self.headers.get("COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        find_bearer = import_string(settings.API_BEARER_FINDER)
        try:
            close_old_connections()
            return SESSION_KEY in SessionStore(session_key) or bool(
                find_bearer(self.headers.get("AUTHORIZATION", ""))
            )
        except (DatabaseError, ValueError):
            return False


class GatedChannel(HTTPChannel):
    parser_class = GatedParser
