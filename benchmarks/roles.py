"""Roles against three labelled samples, beside a look-up of each function in FrameNet's valence tables."""

import argparse
import json
import os
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from scipy.stats import binomtest

from lexapp.corpus.analysis.languages import parsing_obstacle
from lexapp.files.tables import read_rows
from lexapp.induction.meaning.choice import fetched_model
from lexapp.induction.meaning.loading import load
from lexapp.induction.roles.fillers import Fillers
from lexapp.induction.roles.labelling import Labeller
from lexapp.induction.roles.sentences import Use, parse_uses
from lexapp.induction.roles.tables import Tables
from lexapp.induction.roles.valences import Valences
from lexapp.lexicons import framenet_roles as english
from lexapp.lexicons.frame_names import DEFAULT_MAPPING
from lexapp.lexicons.framenet import cached_framenet
from lexapp.lexicons.framenet_roles import Elements
from lexapp.lexicons.patterns import RoleSpan, read_slot
from lexapp.progress import no_progress

DATA = Path(os.environ["LEXAPP_TEST_DATA"])
FILES = {"fr": "asfalda-sequoia.fr.tsv", "de": "wikipedia.de.tsv", "es": "wikipedia.es.tsv"}
# The constants were chosen on the parts named development, and on no others.
PARTS = {
    "French verbs": ("fr", False, ("v",)),
    "German": ("de", False, ("",)),
    "Spanish": ("es", False, ("",)),
    "French verbs, development": ("fr", True, ("v",)),
    "French nouns and adjectives, development": ("fr", False, ("n", "a")),
    "German, development": ("de", True, ("",)),
    "Spanish, development": ("es", True, ("",)),
}
FOREIGN = "?"
"""A role of one of ASFALDA's own frames that FrameNet's does not have."""


def sample(
    elements: Elements, language: str, development: bool, tags: tuple[str, ...]
) -> Iterator[tuple[Use, list[RoleSpan]]]:
    """French is developed on ASFALDA's own frames, each read as the FrameNet frame that it is named after."""
    for _, (frame, lemma, sentence, start, end, roles) in read_rows(
        DATA / "labelled" / FILES[language], verbatim=True
    )[1:]:
        set_apart = frame not in elements if language == "fr" else zlib.crc32(sentence.encode()) % 2 == 0
        gold = [
            RoleSpan(name, int(first), int(last), "")
            for name, first, last in re.findall(r"([^;]+):(\d+)-(\d+)", roles)
        ]
        if language == "fr" and set_apart:
            frame = re.split("[-.]", frame.removeprefix("FR_"))[0]
            frame = DEFAULT_MAPPING.get(frame, frame)
            gold = [
                each if each.role in elements.get(frame, ()) else each._replace(role=FOREIGN) for each in gold
            ]
        if set_apart == development and frame in elements and lemma.rpartition(".")[2] in tags:
            # A word that names its own role is no argument.
            yield (
                Use(frame, sentence, [(int(start), int(end))]),
                [each for each in gold if each[1:3] != (int(start), int(end))],
            )


def function_of(label: RoleSpan) -> str:
    slot = read_slot(label.slot)
    if slot.function == "SUJ":
        return "subjects"
    if slot.category in ("VPinf", "Ssub"):
        return "clauses"
    return "objects" if slot.function == "OBJ" else "obliques" if slot.function.endswith("OBJ") else "others"


def looked_up(valences: Valences, uses: list[Use], found: list[list[RoleSpan]]) -> list[list[RoleSpan]]:
    """The baseline: the element that the frame's verbs most often have in that function, else its commonest."""
    functions = {english.SUBJECT: "subjects", english.OBJECT: "objects"}
    functions |= dict.fromkeys([english.CLAUSE, english.INFINITIVE], "clauses")
    counts: dict[tuple[str, str], Counter] = defaultdict(Counter)
    for frame, pos, position, role in valences.realisations[["frame", "pos", "position", "role"]].to_numpy():
        counts[frame, ""][role] += 1
        if pos == "v":
            counts[frame, functions.get(position, "obliques" if position.startswith("+") else "others")][
                role
            ] += 1

    def role_of(frame: str, label: RoleSpan) -> str:
        seen = counts[frame, function_of(label)] or counts[frame, ""]
        return seen.most_common(1)[0][0] if seen else ""

    return [
        [each._replace(role=role_of(use.frame, each)) for each in own]
        for use, own in zip(uses, found, strict=True)
    ]


def overlap(one: RoleSpan, other: RoleSpan) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return 2 * shared >= min(one.end - one.start, other.end - other.start)


def figures(found: list[list[RoleSpan]], golds: list[list[RoleSpan]]) -> dict[str, str]:
    """A relative pronoun and its antecedent are one argument, and all spans of a labelled role are one role."""
    right, total = Counter[str](), Counter[str]()

    def count(name: str, is_right: bool) -> None:
        total[name] += 1
        right[name] += is_right

    for labels, gold in zip(found, golds, strict=True):
        arguments = defaultdict(list)
        for label in labels:
            arguments[label.slot, label.role].append(label)
        recalled = set()
        for (_, role), spans in arguments.items():
            roles = {each.role for each in gold if any(overlap(each, span) for span in spans)}
            recalled |= {role} & roles
            if roles - {FOREIGN}:
                count("arguments that have a role", role in roles)
                count(function_of(spans[0]), role in roles)
            if role and roles != {FOREIGN}:
                count("precision", role in roles)
        for role in {each.role for each in gold} - {FOREIGN}:
            count("recall", role in recalled)
    bounds = {
        name: binomtest(right[name], total[name]).proportion_ci(method="wilson") for name in sorted(total)
    }
    return {
        name: f"{100 * right[name] / total[name]:.1f} ({100 * each.low:.0f}–{100 * each.high:.0f}; n = {total[name]})"
        for name, each in bounds.items()
    }


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    release = DATA / "framenet" / "fndata-1.7"
    valences, model = Valences.of(cached_framenet(release), release), fetched_model()
    tables, sources = Tables(valences), {"without the encoder": None}
    if model:
        sources["with the encoder"] = Fillers.of(valences, load(model, no_progress), no_progress)
    results = {}
    for name, (language, *choice) in PARTS.items():
        if parsing_obstacle(language):
            continue
        uses, golds = map(list, zip(*sample(valences.elements, language, *choice), strict=True))
        placed = parse_uses(uses, language, lambda share: None)
        found = {}
        for source, fillers in sources.items():
            labelled = Labeller(tables, language, fillers)(uses, placed)
            found[source] = [[each for each in own if not each.slot.startswith("DUMMY")] for own in labelled]
        found = {"look-up": looked_up(valences, uses, found["without the encoder"]), **found}
        results[f"{name}: {len(uses)} uses"] = {
            source: figures(labels, golds) for source, labels in found.items()
        }
    print(json.dumps(results, indent=2, ensure_ascii=False))


if __name__ == "__main__":
    main()
