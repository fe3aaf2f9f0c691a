from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes the stage's name, as users read it, and the share of that stage that is done."""


def no_progress(stage: str, share: float) -> None:
    pass


def part_of(progress: Progress, number: int, count: int) -> Progress:
    """For stages that come round once for each part of a large job."""
    suffix = f", part {number + 1} of {count}" * (count > 1)
    return lambda stage, share: progress(stage + suffix, share)
