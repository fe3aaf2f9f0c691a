"""One process that serves the pages and keeps the workers alive."""

import errno
import gc
import ipaddress
import socket
import sys
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from waitress.server import create_server

from lexapp.accounts import links
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.server.upload_gate import GatedChannel
from lexapp.server.workers import exit_when_terminated, running_workers


def serve(host: str, port: int, greeting: Callable[[str], str], workers: bool = True) -> None:
    listener = _listen(host, port)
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
        get_wsgi_application(),
        sockets=[listener],
        threads=6,
        # Each annotator's browser keeps up to six connections open.
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=limits.UPLOAD_BYTES + limits.MIB,  # With room for the form around the files.
        **(proxy if settings.TRUSTED_PROXY else {}),
    )
    server.channel_class = GatedChannel  # type: ignore[union-attr]
    _warm_up()
    exit_when_terminated()
    with running_workers() if workers else nullcontext():
        print(greeting(links.public_address(address)), flush=True)
        server.run()


def _warm_up() -> None:
    """Imports every view now, so that the first visitor does not wait for that."""
    reverse("home")
    # Queries leave cycles behind, and the collector would go through all that was imported again and again.
    gc.freeze()
    gc.set_threshold(20_000)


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
