"""A temporary data folder and its server. Importing this sets Django up on that folder, so import it first."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

import django
import psutil

HOME = tempfile.TemporaryDirectory(prefix="lexapp-benchmark-")
os.environ.update(LEXAPP_HOME=HOME.name, DJANGO_SETTINGS_MODULE="lexapp.settings")
django.setup()


@contextmanager
def served() -> Iterator[tuple[int, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "lexapp", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            if not server.stdout.readline():
                raise RuntimeError("the server did not start")
            # Its workers start in the background.
            time.sleep(5)
            yield port, psutil.Process(server.pid)
        finally:
            server.terminate()
