"""One process that serves the pages and keeps the workers alive."""

import signal
import subprocess
import sys
import threading
from collections.abc import Callable

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from lexapp.files import limits
from lexapp.projects import jobs


def prepare_database() -> None:
    call_command("migrate", verbosity=0)


def serve(host: str, port: int, greeting: Callable[[str], str]) -> None:
    server = create_server(
        get_wsgi_application(), host=host, port=port, threads=6, max_request_body_size=limits.UPLOAD_BYTES
    )
    stopping = threading.Event()
    keeper = threading.Thread(target=_keep_workers, args=[stopping])
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    keeper.start()
    try:
        print(greeting(f"http://{host}:{server.effective_port}"), flush=True)  # type: ignore[union-attr]
        server.run()
    finally:
        stopping.set()
        keeper.join()


def _keep_workers(stopping: threading.Event) -> None:
    workers: dict[str, subprocess.Popen[bytes]] = {}
    while not stopping.is_set():
        for queue in settings.TASKS["default"]["QUEUES"]:
            if queue not in workers or workers[queue].poll() is not None:
                options = [
                    "--queue-name",
                    queue,
                    "--interval",
                    "0.3",
                    "--no-startup-delay",
                    "--verbosity",
                    "0",
                ]
                workers[queue] = subprocess.Popen(
                    [sys.executable, "-P", "-m", "lexapp", "db_worker", *options]
                )
        jobs.fail_abandoned()
        stopping.wait(2)
    for worker in workers.values():
        worker.kill()
        worker.wait()
