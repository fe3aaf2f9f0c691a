"""A methods paragraph: all that a reader needs to get the same figures."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import lexapp
from annotation.adjudication.consensus import State
from annotation.models import Campaign
from annotation.planning.sampling import DESIGNS
from evaluation.gold.reading import left_out_items
from evaluation.gold.sample import GoldSample
from evaluation.reports.assessment import Assessment
from evaluation.reports.reliability import Staffing, agreement_at_release, staffing_at_release
from lexapp.metrics.agreement import Agreement
from lexapp.projects.models import Resource, Run
from lexapp.scoring.wording import counted

# In a run's summary and a campaign's sampling, these are no settings.
_NOT_SETTINGS = {"counts", "settings", "unavailable_filters", "design", "whole_groups"}


def methods_paragraph(assessment: Assessment) -> str:
    sentences = [*_run(assessment.run), *_judging(assessment.sample), *_scoring(assessment)]
    return " ".join(sentences)


def _run(run: Run) -> Iterator[str]:
    if run.parent:
        yield from _run(run.parent)
    summary = run.induction.summary
    yield run.method.citation.format(
        candidates=counted(len(run.induction.candidates), "candidate"),
        run=run,
        language=run.project.language_name,
        version=run.version,
        checksum=run.checksum,
    )
    yield f"The inputs were {'; '.join(map(_cited, run.inputs))}."
    yield from dict.fromkeys(sentence for corpus in run.corpora for sentence in _analysis(corpus))
    if run.encoder and not (run.method.needs_encoder or run.parent):
        yield "A multilingual encoder added candidates, and took part in the score."
    if settings := _listed({**run.settings, **summary.get("settings", {}), **summary}):
        yield f"The settings were: {settings}."


def _analysis(resource: Resource) -> Iterator[str]:
    corpus = resource.analysed
    if analysers := [text.analyser for text in (corpus.source, corpus.text) if text and text.analyser]:
        yield f"The text was analysed with {' and '.join(analysers)}."
    if corpus.links and not resource.paths("links") and "GIZA" not in resource.preview["format"]:
        yield "Words were linked by lexapp’s aligner, two HMMs trained by agreement."


def _cited(resource: Resource) -> str:
    options = _listed(resource.options)
    return f"“{resource}” ({options}{', ' if options else ''}SHA-256 {resource.checksum})"


def _listed(settings: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{name.replace('_', ' ')} = {_spelt(value)}"
        for name, value in settings.items()
        if name not in _NOT_SETTINGS and value not in (None, "", [], {})
    )


def _spelt(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " / ".join(map(str, value)) if isinstance(value, list) else str(value)


def _judging(sample: GoldSample | None) -> Iterator[str]:
    if sample is None:
        return
    for campaign in sample.campaigns:
        yield _campaign(campaign, staffing_at_release(sample.gold, campaign))
        yield _agreement(agreement_at_release(sample.gold, campaign))
    origins = Counter(sample.gold.table["origin"].to_pylist())
    yield (
        f"{sample.gold} holds {counted(origins.total(), 'settled item')} "
        f"({', '.join(f'{count:,} {origin}' for origin, count in origins.most_common())})."
    )
    if origins[State.CARRIED]:
        yield "Those from the lexicon were settled earlier in the project, and are not part of the agreement figures."
    if sample.gold.reference:
        yield f"It amends {_cited(sample.gold.reference)}."
    if left_out := left_out_items(sample.gold):
        yield (
            f"Its lexicon lacks {counted(len(left_out), 'accepted item')} whose corrected form was judged wrong "
            "or lies outside the sample."
        )
    yield from sample.warnings


def _campaign(campaign: Campaign, staffing: Staffing) -> str:
    how = "the items of a table of judgements made elsewhere"
    if design := DESIGNS.get(campaign.sampling.get("design", "")):
        # Runs and resources are stored by their number, which tells a reader nothing.
        sizes = {
            name: campaign.sampling.get(name) for name in ("per_band", "verbs", "size", "names", "words")
        }
        how = f"{design.name}; {_listed({**sizes, 'seed': campaign.seed})}"
    items = staffing.items_by_labels
    labels = ", ".join(
        f"{items[size]:,} with {counted(size, 'label')}" for size in sorted(items, reverse=True)
    )
    return (
        f"In “{campaign}” ({how}), {counted(staffing.annotators, 'annotator')} judged "
        f"{counted(items.total(), 'item')}{f' ({labels})' if labels else ''}."
    )


def _agreement(agreement: Agreement) -> str:
    if not agreement.entered.any():
        return "No item had two independent labels, so agreement is undefined."
    overall = agreement.overall()
    kappa = (
        f"Cohen’s kappa {agreement.cohen_kappa()}"
        if len(agreement.pairs) == 1
        else f"Fleiss’ kappa {overall.fleiss_kappa}"
    )
    return (
        f"On the {counted(overall.items, 'item')} with two or more independent labels at the release, "
        f"observed agreement was {overall.observed} and {kappa}."
    )


def _scoring(assessment: Assessment) -> Iterator[str]:
    project, default = assessment.run.project, assessment.default
    says = project.kind.says_of_scores
    scorer = f"lexapp {lexapp.__version__}"
    yield f"The run was scored with {scorer} against {_cited(assessment.against)}: {assessment.extent}"
    if project.frame_mapping and assessment.sample is None:
        renames = ", ".join(f"{old} as {new}" for old, new in sorted(project.frame_mapping.items()))
        yield f"Beside the known renames of frames, we read {renames}."
    yield from assessment.fitting
    if not assessment.claims.no_interval:
        yield says.intervals
    yield says.pooled.format(precision=default.precision, recall=default.recall, f1=default.f1)
    if assessment.recall_note:
        yield assessment.recall_note
    if default.unjudged:
        yield f"Of its entries in scope, {len(default.unjudged):,} are unjudged and do not count as wrong."
