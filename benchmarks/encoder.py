"""What the encoder adds to a run, and its speed beside sentence-transformers, which must be installed for this.

It needs `lexapp fetch encoder`. FrameNet's side and the corpus's analysis are made first, and not counted.
"""

import argparse
import json
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from typing import Any

from frame_studies import DATA, STUDIES

from lexapp.corpus.parallel import build_parallel
from lexapp.induction.frames.pipeline import induce_frames
from lexapp.induction.frames.settings import FrameSettings
from lexapp.induction.meaning.choice import fetched_model
from lexapp.induction.meaning.space import FrameSpace
from lexapp.induction.meaning.windows import Window
from lexapp.lexicons.framenet import cached_framenet
from lexapp.paths import data_folder
from lexapp.progress import no_progress

COMPARED_WINDOWS = 6000


def prepare(name: str, with_encoder: bool) -> tuple[Any, ...]:
    framenet, model = cached_framenet(DATA / "framenet"), fetched_model()
    assert model, "run `lexapp fetch encoder`"
    corpus = build_parallel(STUDIES[name].files, data_folder() / "cache" / f"benchmark-{name}")
    space = FrameSpace.of(framenet, DATA / "framenet", model, no_progress) if with_encoder else None
    return framenet, corpus, space


def fill_caches(name: str) -> None:
    prepare(name, True)


def run(name: str, with_encoder: bool) -> tuple[dict[str, float], list[Window]]:
    start, windows = time.perf_counter(), []
    framenet, corpus, space = prepare(name, with_encoder)
    encode = space and space.encode

    def noting(given: list[Window], report: Any) -> Any:
        windows.extend(given)
        return encode(given, report)

    found = induce_frames(framenet, corpus, FrameSettings(), space=space and replace(space, encode=noting))
    figures = {
        "seconds": time.perf_counter() - start,
        "gigabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20,
        "windows": len(windows),
    }
    return figures | found.summary["counts"], windows


def side_by_side(windows: list[Window]) -> dict[str, float]:
    """Windows a second."""
    from sentence_transformers import SentenceTransformer

    from lexapp.induction.meaning.encoder import Encoder

    model = fetched_model()
    assert model
    theirs, ours = SentenceTransformer(str(model.folder)), Encoder(model.folder)
    start = time.perf_counter()
    theirs.encode([window.text for window in windows], output_value="token_embeddings")
    middle = time.perf_counter()
    ours(windows)
    end = time.perf_counter()
    return {"lexapp": len(windows) / (end - middle), "sentence-transformers": len(windows) / (middle - start)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one line")
    arguments, figures = parser.parse_args(), {}
    # A process to each measure, for its peak of memory.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        pool.submit(fill_caches, "french").result()
        for title, with_encoder in (("without", False), ("with", True)):
            figures[title], windows = pool.submit(run, "french", with_encoder).result()
        sample = windows[:: len(windows) // COMPARED_WINDOWS]
        figures["windows a second"] = pool.submit(side_by_side, sample).result()
    print(json.dumps(figures, indent=None if arguments.json else 2))


if __name__ == "__main__":
    main()
