"""A figure as SVG or PDF. The same figure gives the same bytes."""

import io
import threading
from itertools import cycle
from typing import Any, NamedTuple

from evaluation.reports.exhibits import Figure

MEDIA_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf"}


class _Palette(NamedTuple):
    ink: str
    grid: str
    series: tuple[str, ...]


_LIGHT = _Palette("#1f2226", "#dedbd2", ("#24497a", "#c24e00", "#007a5a", "#a3477f", "#5c6168", "#8a6d00"))
_DARK = _Palette("#e8e6e1", "#363b44", ("#9cc0f0", "#ffa066", "#5fd6ac", "#eba0cf", "#a5aab2", "#e6cc5c"))
# Papers are often printed in grey, so colour is never the only sign.
_DASHES = ((), (5, 2), (1, 1.5), (6, 1.5, 1, 1.5), (2.5, 2.5), (9, 2))
_MARKERS = "osD^vP"

# Matplotlib's settings and fonts are shared by all threads.
_drawing = threading.Lock()


def draw(figure: Figure, ending: str, dark: bool = False) -> bytes:
    import matplotlib.figure  # Slow to import, and only figures need it.

    palette = _DARK if dark else _LIGHT
    inked = ["text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"]
    settings: dict[Any, Any] = {
        "font.size": 9,
        "text.parse_math": False,
        "pdf.fonttype": 42,
        "svg.hashsalt": "lexapp",
    }
    settings.update(dict.fromkeys(inked, palette.ink))
    stream = io.BytesIO()
    with _drawing, matplotlib.rc_context(settings):
        sheet = matplotlib.figure.Figure(figsize=(6.3, 3.5), layout="constrained")
        axes = sheet.add_subplot(xlabel="Recall", ylabel="Precision", xlim=(0, 1.02), ylim=(0, 1.02))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color=palette.grid, linewidth=0.5)
        dashes, markers = cycle(_DASHES), cycle(_MARKERS)
        for series, colour in zip(figure.series, cycle(palette.series)):
            recall, precision = zip(
                *((point.recall, point.precision) for point in series.points), strict=True
            )
            if len(series.points) == 1:
                axes.plot(recall, precision, marker=next(markers), linestyle="none", color=colour, zorder=3)
            else:
                axes.plot(recall, precision, dashes=next(dashes), color=colour, linewidth=1.4)
        titles = [series.title for series in figure.series]
        sheet.legend(axes.lines, titles, loc="outside right upper", frameon=False, handlelength=3)
        description = " ".join([figure.scope, *figure.notes])
        metadata = {
            "svg": {"Date": None, "Description": description},
            "pdf": {"CreationDate": None, "Subject": description},
        }[ending]
        sheet.savefig(stream, format=ending, transparent=True, metadata={"Title": figure.title, **metadata})
    return stream.getvalue()
