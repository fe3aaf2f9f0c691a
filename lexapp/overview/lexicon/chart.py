"""The lexicon's size over time, as the points of a small SVG."""

from typing import NamedTuple

from evaluation.gold.growth import Size

WIDTH, HEIGHT = 600, 160
_MARGIN = 0.06


class Chart(NamedTuple):
    points: str
    top: int
    first: Size
    last: Size


def step_chart(sizes: list[Size]) -> Chart | None:
    if not sizes:
        return None
    first, last, top = sizes[0], sizes[-1], max(size.entries for size in sizes)
    seconds = (last.time - first.time).total_seconds() or 1
    points, level = [f"0,{HEIGHT}"], float(HEIGHT)
    for size in sizes:
        x = WIDTH * (_MARGIN + (1 - 2 * _MARGIN) * (size.time - first.time).total_seconds() / seconds)
        points.append(f"{x:.1f},{level:.1f}")
        level = HEIGHT * (1 - size.entries / max(top, 1))
        points.append(f"{x:.1f},{level:.1f}")
    return Chart(" ".join([*points, f"{WIDTH},{level:.1f}"]), top, first, last)
