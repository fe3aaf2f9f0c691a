"""Refuses an upload by its headers. Waitress would otherwise spool all of it to disk before Django is asked."""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, close_old_connections
from django.http.cookie import parse_cookie
from django.utils.module_loading import import_string
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error, RequestEntityTooLarge

from lexapp.files import limits

ANONYMOUS_BYTES = limits.MIB


class SignedOut(Error):
    code = 401
    reason = "Unauthorized"


class GatedParser(HTTPRequestParser):
    admitted = False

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
        if self.error:
            # Waitress would invite the body of a request that it has already refused.
            self.expect_continue = False
        return consumed

    def _signed_in(self) -> bool:
        session_key = parse_cookie(self.headers.get("COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        find_token = import_string(settings.API_TOKEN_FINDER)
        try:
            close_old_connections()
            return SESSION_KEY in SessionStore(session_key) or bool(
                find_token(self.headers.get("AUTHORIZATION", ""))
            )
        except (DatabaseError, ValueError):
            return False


class GatedChannel(HTTPChannel):
    parser_class = GatedParser
