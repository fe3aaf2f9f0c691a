"""The credits that an edition owes to its sources."""

import re
from collections.abc import Iterator, Sequence

import lexapp
from lexapp.entries.articles import Illustrated
from lexapp.entries.attesting import framenet_resource
from lexapp.projects.models import Project, Resource

_EUROPARL = (
    "Europarl, the proceedings of the European Parliament: Philipp Koehn (2005), Europarl: A Parallel Corpus for "
    "Statistical Machine Translation, MT Summit."
)
# By a source's name, format or files.
_KNOWN = {
    r"europarl|comtrans|\bep-\d\d": _EUROPARL,
    r"-ud-(train|dev|test)": "A treebank from https://universaldependencies.org, under its own licence.",
    r"dicovalence": "Dicovalence, by Karel van den Eynde and Piet Mertens, under the LGPL-LR.",
    r"lexschem": "LexSchem, by Cédric Messiant, under the LGPL-LR.",
}


def credits_of(project: Project, entries: Sequence[Illustrated]) -> Iterator[str]:
    if framenet := framenet_resource(project):
        yield (
            f"Frames, frame elements, their definitions and relations, and the English units are from "
            f"{f'FrameNet {framenet.imported.release}'.strip()}, by the FrameNet project at the International Computer "
            "Science Institute in Berkeley, https://framenet.icsi.berkeley.edu. Release 1.7 is under CC BY 3.0."
        )
    runs = {run.id: run for each in entries for run, _ in each.lines}
    corpora = {corpus.id: corpus for run in runs.values() for corpus in run.corpora}
    yield from (
        f"Example sentences are from “{each}”. {_known(each)}".strip() for _, each in sorted(corpora.items())
    )
    amended = Resource.objects.filter(id__in=project.gold_standards.values("reference"))
    yield from (f"Some entries are from “{each}”. {_known(each)}".strip() for each in amended)
    yield f"Made with lexapp {lexapp.__version__}."


def _known(source: Resource) -> str:
    names = " ".join(
        [source.name, source.preview.get("format", ""), *(file["name"] for file in source.files)]
    )
    return " ".join(credit for pattern, credit in _KNOWN.items() if re.search(pattern, names, re.IGNORECASE))
