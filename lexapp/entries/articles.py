"""Entries with all that a dictionary prints of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from lexapp.corpus.hits import Hit
from lexapp.entries.attesting import Attestation, attest, corpus_runs, quotation
from lexapp.entries.models import Example, LexiconEntry
from lexapp.entries.records import IN_ORDER
from lexapp.entries.roles.valence import SenseRoles, line_key, roles_of
from lexapp.lexicons.articles import Article
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.patterns import REJECTED
from lexapp.projects.models import Project, Run
from lexapp.scoring.exported import SEPARATOR

COLUMNS = (
    *("id", "frame", "lemma", "pos", "definition", "note", "frequency", "translations"),
    *("examples", "examples_english", "examples_automatic", "patterns"),
)
_NO_ROLES = SenseRoles()


class Illustrated(NamedTuple):
    article: Article
    lines: list[tuple[Run, Hit]]
    """Where each of its examples stands."""
    attestation: Attestation | None
    roles: SenseRoles

    @property
    def examples(self) -> Iterator[tuple[Any, ...]]:
        return ((example, *line) for example, line in zip(self.article.sentences, self.lines, strict=True))

    def with_sentences(self) -> "Illustrated":
        """For an edition: each pattern gets its sentences, and `lines` goes on through those of the article."""
        if not self.article.patterns:
            return self
        examples = {line_key(each.text, each.spans): each for each in self.article.examples}
        sentences, others = defaultdict(list), defaultdict(list)
        for key, line in self.roles.lines.items():
            if key in examples:
                sentences[line.pattern].append(examples[key])
            else:
                sentence, run, hit = line.quoted()
                sentences[line.pattern].append(sentence)
                others[line.pattern].append((run, hit))
        patterns = [each._replace(sentences=sentences[each.name]) for each in self.article.patterns]
        lines = [*self.lines, *(place for each in patterns for place in others[each.name])]
        return self._replace(article=self.article._replace(patterns=patterns), lines=lines)


def illustrated(project: Project, entries: QuerySet[LexiconEntry]) -> list[Illustrated]:
    """In the order of a dictionary."""
    runs = {run.id: run for run in corpus_runs(project)}
    rows = list(entries.order_by(*IN_ORDER).values_list("id", *Entry._fields, "definition", "note"))
    variants, chosen = defaultdict(list), defaultdict(list)
    filed = LexiconEntry.objects.filter(filed_under__in=entries.values("id")).order_by("id")
    homes = {row[0]: row[:2] for row in rows}
    for own_id, entry_id, *form in filed.values_list("id", "filed_under", *Entry._fields):
        if entry_id in homes:
            homes[own_id] = homes[entry_id]
        variants[entry_id].append(Entry(*form))
    for example in Example.objects.filter(entry__in=entries.values("id"), dropped=False, run__in=runs):
        chosen[example.entry_id].append((runs[example.run_id], example.hit))
    found = attest(list(runs.values()), [[Entry(*row[1:4]), *variants.get(row[0], ())] for row in rows])
    roles = roles_of(project, entries, homes, runs) if project.kind.has_senses else {}
    return [
        illustrate(project, Article(*row), attestation, chosen.get(row[0], []), roles.get(row[0], _NO_ROLES))
        for row, attestation in zip(rows, found, strict=True)
    ]


def illustrate(
    project: Project,
    bare: Article,
    found: Attestation | None,
    chosen: list[tuple[Run, Hit]],
    roles: SenseRoles = _NO_ROLES,
) -> Illustrated:
    kind = project.kind
    lines = chosen or ([(found.run, found.hit)] if found else [])
    article = bare._replace(
        wording="" if kind.has_senses else kind.explain(bare.entry, project.language, None),
        frequency=found.lines if found else None,
        translations=found.supports if found and kind.has_senses else (),
        examples=[roles.with_roles(quotation(run, hit, automatic=not chosen)) for run, hit in lines],
        patterns=[each for each in roles.patterns if each.standing != REJECTED],
    )
    return Illustrated(article, lines, found, roles)


def table_row(article: Article) -> Sequence[Any]:
    """The `COLUMNS`."""
    examples = article.examples
    return (
        *article[:6],
        article.frequency,
        SEPARATOR.join(article.translations),
        SEPARATOR.join([each.text for each in examples]),
        SEPARATOR.join([each.english for each in examples]) if any(each.english for each in examples) else "",
        ("yes" if examples[0].automatic else "no") if examples else "",
        SEPARATOR.join([f"{each.name} ({each.lines}, {each.standing})" for each in article.patterns]),
    )
