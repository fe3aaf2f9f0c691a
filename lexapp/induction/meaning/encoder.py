"""A vector for a word in its window. Only this module imports PyTorch and transformers."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from lexapp.corpus.shards import cores
from lexapp.errors import InputError
from lexapp.induction.meaning.windows import Window

_MOST_PIECES = 128
_BATCH_PIECES = {"cpu": 1024, "cuda": 16_384, "mps": 8_192}
_WINDOWS_AT_A_TIME = 20_000
Batch = list[tuple[int, list[int], list[bool]]]
"""Windows of one length: the number of each, its pieces, and which of those are the word's."""


class Encoder:
    """The lower half of a multilingual model. Higher up, a word's vector turns into its sentence's."""

    def __init__(self, folder: Path) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            settings = transformers.AutoConfig.from_pretrained(folder)
            settings.num_hidden_layers = -(-settings.num_hidden_layers // 2)
            model = transformers.AutoModel.from_pretrained(folder, config=settings, dtype=torch.float32)
        except (OSError, ValueError, AttributeError, RuntimeError) as error:
            raise InputError(
                f"is no model that transformers can load ({str(error)[:200]})", folder
            ) from error
        if settings.is_encoder_decoder or not self._tokenizer.is_fast:
            raise InputError("must be an encoder of the BERT family, with a file tokenizer.json", folder)
        self.width: int = settings.hidden_size
        self._device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
        self._model = model.eval().to(self._device)
        self._wanted = threading.local()
        # After its attention, the last layer has no more use for the other words.
        last = dict(model.named_modules()).get(
            f"encoder.layer.{settings.num_hidden_layers - 1}.attention.output"
        )
        self._trims = last is not None
        if last is not None:
            last.register_forward_pre_hook(
                lambda _, inputs: tuple(each[self._wanted.pieces][None] for each in inputs)
            )

    def __call__(
        self, windows: Sequence[Window], report: Callable[[float], None] = lambda share: None
    ) -> np.ndarray:
        """The mean of each word's own pieces."""
        vectors, done = np.zeros((len(windows), self.width), np.float32), 0
        # A thread to a batch, so that the sums do not depend on the number of cores.
        torch.set_num_threads(1)
        with ThreadPoolExecutor(cores() if self._device.type == "cpu" else 1) as pool:
            for start in range(0, len(windows), _WINDOWS_AT_A_TIME):
                batches = list(self._batches(windows[start : start + _WINDOWS_AT_A_TIME], start))
                for batch, found in zip(batches, pool.map(self._encode, batches), strict=True):
                    vectors[[number for number, *_ in batch]] = found
                    done += len(batch)
                    report(done / len(windows))
        return vectors

    def _batches(self, windows: Sequence[Window], first: int) -> Iterator[Batch]:
        """Without padding."""
        encoded: Any = self._tokenizer(
            [window.text for window in windows],
            truncation=True,
            max_length=_MOST_PIECES,
            return_offsets_mapping=True,
        )
        rows = [
            (
                number,
                pieces,
                [any(start < to and end > since for since, to in window.spans) for start, end in places],
            )
            for number, (window, pieces, places) in enumerate(
                zip(windows, encoded["input_ids"], encoded["offset_mapping"], strict=True), first
            )
        ]
        for length, group in groupby(sorted(rows, key=lambda row: len(row[1])), lambda row: len(row[1])):
            alike, size = list(group), _BATCH_PIECES.get(self._device.type, _BATCH_PIECES["cpu"]) // length
            yield from (alike[start : start + size] for start in range(0, len(alike), size))

    def _encode(self, batch: Batch) -> np.ndarray:
        _, pieces, own = zip(*batch, strict=True)
        wanted = np.array(own)
        # A word that the tokeniser drops, or that lies past the limit, gets its window's first piece.
        wanted[~wanted.any(axis=1), 0] = True
        self._wanted.pieces = torch.tensor(wanted, device=self._device)
        with torch.inference_mode():
            states = self._model(input_ids=torch.tensor(pieces, device=self._device)).last_hidden_state
        found = (states[0] if self._trims else states[self._wanted.pieces]).cpu().numpy()
        counts = wanted.sum(axis=1)
        return np.add.reduceat(found, counts.cumsum() - counts) / counts[:, None]
