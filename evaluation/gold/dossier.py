"""All that an entry's page tells, and the API likewise."""

from dataclasses import dataclass
from typing import Self

from annotation.lexicon_sight import LexiconSight
from evaluation.gold.voices import HistoryStep, history
from lexapp.corpus.concordance.lookup import UNLINKED, uses_of
from lexapp.corpus.hits import Support
from lexapp.entries.articles import Illustrated, illustrated
from lexapp.entries.attesting import corpus_runs
from lexapp.entries.models import LexiconEntry
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.models import Run
from lexapp.projects.runs.evidence import sides_of

_TRANSLATIONS = 6


@dataclass(frozen=True)
class Dossier:
    entry: LexiconEntry
    revision: int
    illustrated: Illustrated
    variants: list[LexiconEntry]
    history: list[HistoryStep]
    run: Run | None
    """Whose corpus gives its concordance and its counts."""
    form: Entry
    """As that run has it."""
    word_uses: int | None
    word_translations: list[Support]
    """In any sense."""

    @property
    def row(self) -> int | None:
        found = self.illustrated.attestation
        return found.row if found else None

    @classmethod
    def of(cls, seen: LexiconSight, entry: LexiconEntry) -> Self:
        # Read first: with a newer text beside an older revision, an edit is refused, but none is lost.
        revision = entry.revision
        entry.refresh_from_db()
        [shown] = illustrated(seen.project, seen.project.entries.filter(id=entry.id))
        found = shown.attestation
        run = found.run if found else next(iter(corpus_runs(seen.project)), None)
        form = found.form if found else entry.form
        uses = uses_of(sides_of(run), form.lemma) if run else None
        linked = [each for each in (uses.supports if uses else ()) if each.name not in ("", UNLINKED)]
        return cls(
            *(
                entry,
                revision,
                shown,
                seen.shown(entry.variants.order_by("id")),
                history(seen, entry),
                run,
                form,
            ),
            word_uses=None if uses is None else len(uses),
            word_translations=linked[:_TRANSLATIONS],
        )
