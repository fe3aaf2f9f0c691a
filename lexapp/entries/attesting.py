"""What the project's corpora show of its entries. Written for many entries at once, since an edition has all."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.concordance.lookup import uses_of
from lexapp.corpus.hits import USES, Hit, hits_at
from lexapp.corpus.quoting import quoted
from lexapp.entries.uses import plain_uses
from lexapp.induction.examples import NO_HIT, best_hits
from lexapp.lexicons.articles import Quotation
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.framenet_roles import Elements, elements_of
from lexapp.lexicons.lexicon import Entry, table_entries
from lexapp.projects.models import Project, Resource, ResourceType, Run
from lexapp.projects.runs.evidence import candidate_hits, sides_of

_TRANSLATIONS = 8


class Attestation(NamedTuple):
    run: Run
    form: Entry
    """As the run has it, which may be a form that was corrected since."""
    hit: Hit
    row: int | None = None
    """Among the run's candidates. Without it, the hit is just a use of the word."""
    lines: int | None = None
    supports: Sequence[str] = ()


def framenet_resource(project: Project) -> Resource | None:
    return project.resources.usable(ResourceType.FRAMENET).last()


def project_framenet(project: Project) -> FrameNet | None:
    resource = framenet_resource(project)
    return resource.imported if resource else None


def project_elements(project: Project) -> Elements:
    resource = framenet_resource(project)
    return elements_of(resource.imported, resource.release_path) if resource else {}


def corpus_runs(project: Project) -> list[Run]:
    """The newest first."""
    runs = project.runs.finished().select_related("project").with_inputs()
    return sorted((run for run in runs if run.corpus), key=lambda run: run.method.baseline)


def attest(runs: Sequence[Run], entries: Sequence[Sequence[Entry]]) -> list[Attestation | None]:
    """Each entry is given by its forms, its own first. The first run that has lines for one of them holds."""
    found: dict[int, Attestation] = {}
    for find in (_among_supported, _among_candidates, _among_uses):
        for run in runs:
            if wanted := {number: forms for number, forms in enumerate(entries) if number not in found}:
                found |= find(run, wanted)
    return [found.get(number) for number in range(len(entries))]


def _among_supported(run: Run, wanted: dict[int, Sequence[Entry]]) -> dict[int, Attestation]:
    """An older run's linked lines say more than a newer run's bare uses."""
    return {number: each for number, each in _among_candidates(run, wanted).items() if each.lines}


def _among_candidates(run: Run, wanted: dict[int, Sequence[Entry]]) -> dict[int, Attestation]:
    induction, has_senses = run.induction, run.project.kind.has_senses
    lemmas = pa.array({form.lemma for forms in wanted.values() for form in forms})
    alike = pc.indices_nonzero(pc.is_in(induction.candidates["lemma"], lemmas))
    row_of = dict(
        zip(
            table_entries(induction.candidates.select(Entry._fields).take(alike)),
            alike.to_pylist(),
            strict=True,
        )
    )
    # A sense's lines are those of its frame. An entry's own form comes last here, and so replaces the others.
    listed = [
        (number, form)
        for number, forms in wanted.items()
        for form in reversed(forms)
        if form in row_of and (form.frame == forms[0].frame or not has_senses)
    ]
    rows = np.array([row_of[form] for _, form in listed], np.int64)
    best = best_hits(induction, run.analysed.text, rows)
    shown = np.flatnonzero(best != NO_HIT)
    supports = induction.candidates["supports"].take(rows[shown]).combine_chunks()
    names, _, sizes = (
        pa.ListArray.from_arrays(supports.offsets, each).to_pylist() for each in supports.values.flatten()
    )
    return {
        listed[place][0]: Attestation(
            run, listed[place][1], hit, int(rows[place]), _lines(units, counts), _main(units, counts)
        )
        for place, hit, units, counts in zip(
            shown.tolist(), hits_at(induction.hits, best[shown]), names, sizes, strict=True
        )
    }


def _lines(names: list[str], sizes: list[int]) -> int | None:
    """The word's own uses are only a sample, and in any sense."""
    return None if USES in names else sum(sizes)


def _main(names: list[str], sizes: list[int]) -> list[str]:
    """Without those so rare beside the first that they are likely to be misaligned."""
    return [name for name, size in zip(names, sizes, strict=True) if name and 10 * size >= sizes[0]][
        :_TRANSLATIONS
    ]


def _among_uses(run: Run, wanted: dict[int, Sequence[Entry]]) -> dict[int, Attestation]:
    if not run.project.kind.has_senses:
        return {}
    hits = plain_uses(sides_of(run), {forms[0][1:] for forms in wanted.values()})
    return {
        number: Attestation(run, forms[0], hits[forms[0][1:]])
        for number, forms in wanted.items()
        if forms[0][1:] in hits
    }


def hit_in(run: Run, forms: Sequence[Entry], keyword: int) -> Hit | None:
    """None unless the token is a use of one of these forms."""
    for form in forms:
        if hit := candidate_hits(run, form).hit_at(keyword) or uses_of(sides_of(run), form.lemma).hit_at(
            keyword
        ):
            return hit
    return None


def quotation(run: Run, hit: Hit, automatic: bool) -> Quotation:
    corpus = run.analysed
    sentence = corpus.text.sentence_at(hit.keyword)
    english = quoted(corpus.source, sentence, hit.source_marks) if corpus.source else ("", [])
    return Quotation(
        *quoted(corpus.text, sentence, hit.word), *english, str(run.source_of(sentence)), automatic
    )
