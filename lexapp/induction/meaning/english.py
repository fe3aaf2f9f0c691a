"""The uses of FrameNet's units that the encoder reads."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lexapp.induction.meaning.windows import Window
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.framenet_xml import Example, read_examples
from lexapp.lexicons.xml_files import xml_files

_PICKED, _RUNNING = 4, 2
# A unit's file may hold hundreds, and reading them all would take longer than encoding.
_READ = 12
_SOURCE = re.compile(r"^(COD|FN)\b\W*")


class EnglishUses(NamedTuple):
    windows: list[Window]
    units: list[int]
    """For each window its unit, numbered through all frames."""
    in_running_text: Counter[int]
    """How often each unit occurs in the full texts."""


def english_uses(framenet: FrameNet, release: Path) -> EnglishUses:
    """A few examples of each unit, or else its definition."""
    picked, running = defaultdict(list), defaultdict(list)
    with xml_files(release) as files:
        for file in files:
            if file.path.parent.name == "lu":
                unit_id = file.path.stem[2:]
                picked[unit_id] = list(islice(read_examples(file, unit_id), _READ))
            elif file.path.parent.name == "fulltext":
                for example in read_examples(file):
                    running[example.unit_id].append(example)
    found = EnglishUses([], [], Counter())
    units = ((frame, unit) for frame in framenet.frames.values() for unit in frame.units)
    for number, (frame, unit) in enumerate(units):
        own = [*_spread(picked[unit.id], _PICKED), *_spread(running[unit.id], _RUNNING)] if unit.id else []
        meaning = _SOURCE.sub("", unit.definition) or frame.name.replace("_", " ").lower()
        defined = Window.around(f"{unit.lemma} : {meaning}", [(0, len(unit.lemma))])
        windows = [Window.around(each.text, [(each.start, each.end)]) for each in own] or [defined]
        found.windows.extend(windows)
        found.units.extend([number] * len(windows))
        found.in_running_text[number] = len(running[unit.id]) if unit.id else 0
    return found


def _spread(examples: Sequence[Example], count: int) -> Sequence[Example]:
    return examples[:: max(len(examples) // count, 1)][:count]
