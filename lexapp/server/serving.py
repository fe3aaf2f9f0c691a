"""One process that serves the pages and keeps the workers alive."""

import errno
import gc
import ipaddress
import socket
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.template.loader import get_template
from django.urls import reverse
from django.utils.module_loading import import_string
from filelock import FileLock, Timeout
from waitress.server import create_server

from lexapp.accounts import links
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.paths import ASSETS
from lexapp.projects.kinds import KINDS
from lexapp.server.upkeep import keep_in_order
from lexapp.server.upload_gate import GatedChannel
from lexapp.server.workers import exit_when_terminated, running_workers


def serve(host: str, port: int, greeting: Callable[[str], str], workers: bool = True) -> None:
    listener = _listen(host, port)
    claim = _claim_data_folder() if workers and connection.vendor == "sqlite" else nullcontext()
    address = _address_of(listener)
    settings.ALLOWED_HOSTS.append(host)
    if not settings.PUBLIC_URL and not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        # Colleagues may know this machine by any name; no link is ever built from a stranger's request.
        settings.ALLOWED_HOSTS = ["*"]
        print(
            "Without HTTPS, passwords cross the network unencrypted: see docs/deployment.md.", file=sys.stderr
        )
    proxy: dict[str, Any] = {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
    server = create_server(
        _with_a_roomy_stack(get_wsgi_application()),
        sockets=[listener],
        threads=8,
        # Each annotator's browser keeps up to six connections open.
        connection_limit=500,
        asyncore_use_poll=True,
        # Or replies would pass through a temporary file, and a full disk would stop all downloads.
        outbuf_overflow=sys.maxsize,
        max_request_body_size=limits.UPLOAD_BYTES + limits.MIB,  # With room for the form around the files.
        **(proxy if settings.TRUSTED_PROXY else {}),
    )
    server.channel_class = GatedChannel  # type: ignore[union-attr]
    _warm_up()
    exit_when_terminated()
    keep_in_order()
    with claim, running_workers() if workers else nullcontext():
        print(greeting(links.public_address(address)), flush=True)
        server.run()


def _claim_data_folder() -> AbstractContextManager[object]:
    try:
        return FileLock(settings.DATA_FOLDER / "serve.lock").acquire(blocking=False)
    except Timeout as error:
        raise InputError(
            f"another `lexapp serve` is already running on {settings.DATA_FOLDER}; "
            "use that one, stop it, or set LEXAPP_HOME to another folder"
        ) from error


def _with_a_roomy_stack(application: WSGIApplication) -> WSGIApplication:
    """CPython gets its call stack from the system in pieces of 16 kB, and gives one back as soon as it is empty.

    Templates nest so deeply that a page crosses such a boundary hundreds of times, which takes a third of its
    time. A call that asks for a large frame gets one large piece, with room for all the calls under it.
    """

    def call(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return application(environ, start_response)

    call.__code__ = call.__code__.replace(co_stacksize=1 << 15)
    return call


def _warm_up() -> None:
    """Imports every view and compiles every template now, so that no page's first visitor waits for that."""
    reverse("home")
    for kind in KINDS.values():
        import_string(kind.judging)
        import_string(kind.report)
    for path in (ASSETS / "templates").rglob("*.html"):
        get_template(path.relative_to(ASSETS / "templates").as_posix())
    # Queries leave cycles behind, and the collector would go through all that was imported again and again.
    gc.freeze()
    # A request hands the interpreter over at every row that it reads, and then waits this long for a busy one.
    sys.setswitchinterval(0.0005)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError("a port is a number from 0 to 65535")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use; stop what uses it, or choose another with --port"
            ) from error
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}") from error


def _address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
