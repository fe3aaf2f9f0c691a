import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from lexapp.progress import Progress


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar a stage on standard error. Stages that take under a second show none."""
    bars: dict[str, tqdm] = {}

    def report(stage: str, share: float) -> None:
        if stage not in bars:
            for bar in bars.values():
                bar.close()
            bars[stage] = tqdm(
                desc=stage,
                total=1.0,
                delay=1,
                mininterval=0.2 if sys.stderr.isatty() else 10,
                bar_format="{l_bar}{bar:20}| {elapsed}",
            )
        bars[stage].update(min(share, 1.0) - bars[stage].n)

    try:
        yield report
    finally:
        for bar in bars.values():
            bar.close()
