"""The English FrameNet: imported once from a release, then opened from two Arrow files."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from lexapp import __version__
from lexapp.errors import InputError
from lexapp.files.preview import PREVIEW_ROWS, Preview
from lexapp.files.store import new_path, read_arrow, write_arrow
from lexapp.lexicons.framenet_xml import Example, Frame, Unit, read_examples, read_frame
from lexapp.lexicons.xml_files import XmlFile, xml_files
from lexapp.paths import data_folder
from lexapp.progress import Progress, no_progress

_STAGE = "Reading FrameNet"
_EXAMPLES = pa.schema(
    {
        "unit_id": pa.string(),
        "text": pa.string(),
        "start": pa.int32(),
        "end": pa.int32(),
        "document": pa.string(),
    }
)


@dataclass(frozen=True, eq=False)
class FrameNet:
    release: str
    """Such as `1.7`; empty where the folder's name does not tell."""
    frames: dict[str, Frame]
    examples: pa.Table
    """`Example` rows, for the lemmas that have several frames."""
    folder: Path

    @classmethod
    def open(cls, folder: Path) -> Self:
        examples, _ = read_arrow(folder / "examples.arrow")
        table, metadata = read_arrow(folder / "frames.arrow")
        frames = {row["name"]: _stored_frame(row) for row in table.to_pylist()}
        return cls(metadata["release"], frames, examples, folder)


def import_framenet(path: Path, folder: Path, progress: Progress = no_progress) -> Preview:
    """From a release's folder or zip into `folder`, which appears whole or not at all."""
    with xml_files(path) as files:
        root = _release_root(files, path)
        parts = defaultdict(list)
        for file in files:
            if file.path.parent.parent == root:
                parts[file.path.parent.name].append(file)
        progress(_STAGE, 0)
        frames = _read_frames(parts["frame"], path)
        examples = _read_examples(frames, parts["lu"], parts["fulltext"], progress)
    number = re.search(r"\d+\.\d+|(?<=_v)\d\d", f"{root.name} {path.name}")
    release = re.sub(r"^(\d)(\d)$", r"\1.\2", number[0]) if number else ""
    with new_path(folder) as scratch:
        write_arrow(scratch / "frames.arrow", pa.Table.from_pylist(list(map(_row, frames))), release=release)
        columns = [[example[index] for example in examples] for index in range(len(_EXAMPLES))]
        write_arrow(scratch / "examples.arrow", pa.table(columns, schema=_EXAMPLES))
    counts = {
        "frames": len(frames),
        "lexical units": sum(len(frame.units) for frame in frames),
        "examples of lemmas with several frames": len(examples),
    }
    shown = [frame for frame in frames if frame.units][:PREVIEW_ROWS]
    rows = [[frame.name, ", ".join(unit.name for unit in frame.units[:8])] for frame in shown]
    notes = [] if examples else ["It has no annotated examples, so the FrD filter will be unavailable."]
    return Preview(f"FrameNet {release}".strip(), counts, ["frame", "lexical units"], rows, notes)


def cached_framenet(path: Path, progress: Progress = no_progress) -> FrameNet:
    """Imports the release into the data folder, unless these very files are there already."""
    with xml_files(path) as files:
        listing = "\n".join([__version__, *(f"{file.path} {file.version}" for file in files)])
    digest = hashlib.sha256(listing.encode(errors="replace")).hexdigest()
    folder = data_folder() / "cache" / f"framenet-{digest[:16]}"
    if not folder.exists():
        try:
            import_framenet(path, folder, progress)
        except OSError:
            # Another command may have finished the same import first.
            if not folder.exists():
                raise
    return FrameNet.open(folder)


def _release_root(files: list[XmlFile], path: Path) -> Path:
    roots = {file.path.parent.parent for file in files if file.path.parent.name == "frame"}
    if not roots:
        raise InputError("is not a FrameNet release: it has no folder `frame` with a file a frame", path)
    depth = min(len(root.parts) for root in roots)
    outermost = sorted(root for root in roots if len(root.parts) == depth)
    if len(outermost) > 1:
        names = ", ".join(root.name for root in outermost[:3])
        raise InputError(f"holds several FrameNet releases ({names}); give one of them", path)
    return outermost[0]


def _read_frames(files: list[XmlFile], path: Path) -> list[Frame]:
    frames: dict[str, Frame] = {}
    for file in files:
        found = [read_frame(element, file) for element in file.elements("frame")]
        if len(found) != 1:
            raise InputError(f"should describe one frame, but has {len(found)}", file.path)
        if frames.setdefault(found[0].name, found[0]) != found[0]:
            raise InputError(
                f"describes {found[0].name}, which another file describes differently", file.path
            )
    if not any(frame.units for frame in frames.values()):
        raise InputError("has frames but no lexical units", path)
    return sorted(frames.values(), key=lambda frame: frame.name)


def _read_examples(
    frames: Iterable[Frame], unit_files: list[XmlFile], full_texts: list[XmlFile], progress: Progress
) -> list[Example]:
    """A lemma with one frame needs no disambiguation, and leaving its file unread halves the time."""
    senses = defaultdict(list)
    for frame in frames:
        for unit in frame.units:
            senses[unit.lemma.lower()].append((frame.name, unit.id))
    wanted = {unit_id for found in senses.values() if len(dict(found)) > 1 for _, unit_id in found} - {""}
    files = [(file, "") for file in full_texts]
    files += [(file, unit_id) for file in unit_files if (unit_id := file.path.stem[2:]) in wanted]
    examples = []
    for done, (file, unit_id) in enumerate(files):
        examples += [example for example in read_examples(file, unit_id) if example.unit_id in wanted]
        progress(_STAGE, (done + 1) / len(files))
    return examples


def _row(frame: Frame) -> dict[str, Any]:
    return vars(frame) | {
        "core_elements": list(frame.core_elements.items()),
        "units": [unit._asdict() for unit in frame.units],
        "relations": [[kind, *related] for kind, related in frame.relations.items()],
    }


def _stored_frame(row: dict[str, Any]) -> Frame:
    units = [
        Unit(**unit | {name: tuple(unit[name]) for name in ("lexemes", "breaks")}) for unit in row["units"]
    ]
    relations = {kind: related for kind, *related in row["relations"]}
    roles = dict(row["core_elements"])
    return Frame(row["name"], row["id"], row["definition"], row["examples"], roles, units, relations)
