"""Times work, and requests in this process. Django must be set up."""

import statistics
import time
from collections.abc import Callable

from django.test import Client

from lexapp.accounts.models import User
from lexapp.api.tokens import issue_token

REPEATS = 9


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return round(time.perf_counter() - started, 2)


def milliseconds(user: User, address: Callable[[int], str]) -> float:
    """The median. Each request is for something else, so that no cache answers it."""
    client = Client(
        headers={"Authorization": f"Bearer {issue_token(user, 'benchmark')}", "Host": "localhost"}
    )
    client.force_login(user)
    times = []
    for number in range(1, REPEATS + 1):
        started = time.perf_counter()
        response = client.get(address(number))
        response.getvalue()
        times.append(time.perf_counter() - started)
        assert response.status_code == 200, address(number)
    return round(1000 * statistics.median(times))
