"""Putting in order what a crash, a power cut or a full disk has left."""

import logging
import threading
import time

from django.conf import settings
from django.db import close_old_connections

from annotation.imports.withdrawal import settle_interrupted_imports
from annotation.planning.removal import remove_abandoned_campaigns
from lexapp.errors import is_disk_full
from lexapp.files.removal import remove_marked
from lexapp.projects import jobs
from lexapp.transactions import checkpoint, record_what_waits

logger = logging.getLogger(__name__)

_ROUND_SECONDS = 2


def keep_in_order() -> None:
    """Once now, and from then on in the background."""
    _put_in_order()

    def again_and_again() -> None:
        while True:
            time.sleep(_ROUND_SECONDS)
            _put_in_order()

    threading.Thread(target=again_and_again, daemon=True).start()


def _put_in_order() -> None:
    try:
        close_old_connections()
        remove_marked(settings.DATA_FOLDER)
        record_what_waits()
        jobs.fail_abandoned()
        remove_abandoned_campaigns()
        settle_interrupted_imports()
        checkpoint()  # Progress and the task queue write outside any `change`.
    except Exception as error:
        # A database that restarts must not end the upkeep. A full disk is named to whoever writes.
        if not is_disk_full(error):
            logger.error("Cannot put things in order just now: %r", error)
