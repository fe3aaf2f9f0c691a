from collections.abc import Collection
from functools import cached_property
from operator import attrgetter

from lexapp.lexicons.detail import frames_by_verb
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import Detail
from lexapp.scoring.sample import JudgedSample
from lexapp.scoring.standard import Claims, Standard
from lexapp.scoring.valency.scope import compared_form


class Yardstick:
    """The reference at one level of detail, for any number of lexicons."""

    def __init__(
        self,
        reference: Collection[Entry],
        detail: Detail,
        sample: JudgedSample | None,
        claims: Claims,
        candidates: Collection[Entry],
    ) -> None:
        self._candidates = candidates
        self.detail, self._reference, self._sample, self._claims = detail, reference, sample, claims
        self._listed = frames_by_verb(reference, detail)
        # A sampled verb stays in scope even if annotators left it no frame.
        self.verbs = set(sample.stratum_of if sample else self._listed)
        self._present = sample.labelled(sample.accepting) if sample else set()
        self._missing = sample.labels.keys() - self._present if sample else set()
        self._forms: dict[Entry, Entry] = {}

    def form(self, entry: Entry) -> Entry:
        if entry not in self._forms:
            # What annotators found missing does not pass as a case of a vaguer frame.
            listed = () if entry in self._missing else self._listed.get(entry.lemma, ())
            form = compared_form(entry, listed, self.detail)
            if entry in self._present and form.frame not in listed:
                # DV+ may hold `AOBJ:PP[à]` as `POBJ:PP[loc]`, a tie that coarse detail no longer shows.
                held_as = compared_form(entry, self._as_written.get(entry.lemma, ()), Detail.FULL)
                form = compared_form(held_as, listed, self.detail)
            self._forms[entry] = form
        return self._forms[entry]

    @cached_property
    def _as_written(self) -> dict[str, set[str]]:
        return frames_by_verb(self._reference, Detail.FULL)

    def forms(self, entries: Collection[Entry]) -> set[Entry]:
        return {self.form(entry) for entry in entries if entry.lemma in self.verbs}

    def standard(self, verbs: Collection[str]) -> Standard:
        shared = self.verbs.intersection(verbs)
        accepted = {Entry(frame, verb, "v") for verb in shared for frame in self._listed.get(verb, ())}
        sample = self._sample
        rejected = self.forms(self._missing | sample.corrected) - accepted if sample else None
        drawn_from = self.forms(self._candidates) if self._claims.judged_only else None
        return Standard(
            accepted, attrgetter("lemma"), shared, rejected, claims=self._claims, drawn_from=drawn_from
        )
