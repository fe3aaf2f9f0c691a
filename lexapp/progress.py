from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes the stage's name, as users read it, and the share of that stage that is done."""


def no_progress(stage: str, share: float) -> None:
    pass
