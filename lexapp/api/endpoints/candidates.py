from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from django.http import HttpResponseBase
from rest_framework import serializers

from annotation.lexicon_sight import LexiconSight
from lexapp.api.endpoint import TABLE_TYPES, ZIP_TYPE, Endpoint, PageQuery, operation
from lexapp.api.inputs import Finite, Input, flag, text
from lexapp.api.shapes import shape
from lexapp.corpus.concordance.concordance import Concordance, Order, Query
from lexapp.corpus.concordance.lines import Line
from lexapp.corpus.concordance.lookup import look_up
from lexapp.entries.models import Status
from lexapp.errors import InputError
from lexapp.induction.frames.score import SCORE_PARTS
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.access import MEMBERS, run_for, scored_run_for
from lexapp.projects.kinds import KINDS
from lexapp.projects.runs.candidates import (
    SORTS,
    Selection,
    candidate_file,
    one_candidate,
    select,
    with_verdicts,
)
from lexapp.projects.runs.concordance_panel import MOST_CHARACTERS
from lexapp.projects.runs.evidence import evidence, sides_of

_FILTERS = [rule for kind in KINDS.values() for rule in kind.filters]
FILTER_IDS = [rule.id for rule in _FILTERS]


class SupportSerializer(serializers.Serializer):
    name = serializers.CharField(
        help_text="An English unit, a valency frame as observed, or empty for the word's own uses."
    )
    count = serializers.IntegerField(source="size")


class CandidateSerializer(serializers.Serializer):
    row = serializers.IntegerField(help_text="Its number in the run.")
    frame = serializers.CharField()
    lemma = serializers.CharField()
    pos = serializers.CharField()
    count = serializers.IntegerField(help_text="Translation pairs, or uses.")
    score = serializers.FloatField()
    kept = serializers.BooleanField(help_text="Whether the run's default lexicon has it.")
    filters = serializers.SerializerMethodField(help_text="Whether each available filter keeps it.")
    supports = SupportSerializer(many=True)
    parts = serializers.SerializerMethodField(
        help_text="Of a frame candidate's score: what each source says."
    )
    entry = serializers.IntegerField(
        source="standing.id", allow_null=True, help_text="Its id in the lexicon."
    )
    standing = serializers.ChoiceField(
        Status.values, source="standing.status", allow_null=True, help_text="Null while it is not settled."
    )

    def get_parts(self, record: dict[str, Any]) -> dict[str, float]:
        return {part.column: record[part.column] for part in SCORE_PARTS if part.column in record}

    def get_filters(self, record: dict[str, Any]) -> dict[str, bool]:
        return {rule.id: bool(kept) for rule, kept in record["verdicts"]}


class LineSerializer(shape(Line)):  # type: ignore[misc]
    keyword = serializers.IntegerField(help_text="The word's place in the corpus, by which a line is pinned.")
    text = serializers.CharField(source="printed")
    translation_text = serializers.CharField(source="printed_translation")


class CandidateFilter(Input):
    search = text("Words that the lemma or the frame must contain.", 200)
    frame = text()
    lemma = text()
    kept_only = flag("Only the run's default lexicon.")
    minimum_score = Finite(required=False)
    filters = serializers.ListField(
        child=serializers.ChoiceField(FILTER_IDS), required=False, help_text="Frames: filters to pass."
    )
    sort = serializers.ChoiceField(SORTS, default="-score")

    def get_fields(self) -> dict[str, serializers.Field]:
        return super().get_fields() | {
            rule.id: Finite(
                required=False, min_value=0, help_text="The threshold of the filter of this name."
            )
            for rule in _FILTERS
            if rule.takes_threshold
        }


class CandidateQuery(PageQuery, CandidateFilter):
    pass


class LineQuery(PageQuery):
    order = serializers.ChoiceField(get_args(Order), default="random")
    support = text("Only the lines of this support.")
    words = text("Forms or lemmas that the sentence or its translation must hold.", MOST_CHARACTERS)


class LookUp(LineQuery):
    lemma = serializers.CharField(
        max_length=300,
        help_text="Without a frame, a word or phrase: each word is a form or a lemma, and `*` is a wildcard.",
    )
    frame = text("The lines behind this entry; where it has none, every use of the lemma.")
    pos = text()
    english = flag("Look the lemma up on the English side.")
    apart = flag("Also where the words stand apart: a separated particle, or an interrupted phrase.")


class Candidates(Endpoint):
    @operation(CandidateSerializer, query=CandidateQuery, name="list_candidates")
    def get(self, run_id: int) -> list[dict[str, Any]]:
        """Search, filter and sort a run's candidates.

        For leads and viewers. As on the page, it is recorded that you have seen the scores."""
        run = scored_run_for(self.user, run_id)
        rows = self.page(select(run, Selection.of(run, self.query)))
        return LexiconSight.of(self.user, run.project).with_standings(
            with_verdicts(run, np.array(rows, np.int64))
        )


class CandidateExport(Endpoint):
    @operation(query=CandidateFilter, files=TABLE_TYPES | ZIP_TYPE, name="export_candidates")
    def get(self, run_id: int, ending: str) -> HttpResponseBase:
        """Download the candidates that pass the filters.

        For leads and viewers. `zip` is FrameNet XML."""
        run = scored_run_for(self.user, run_id)
        return candidate_file(run, Selection.of(run, self.query), ending)


class OneCandidate(Endpoint):
    @operation(CandidateSerializer, name="get_candidate")
    def get(self, run_id: int, row: int) -> dict[str, Any]:
        """A candidate.

        For leads and viewers."""
        run = scored_run_for(self.user, run_id)
        return LexiconSight.of(self.user, run.project).with_standings([one_candidate(run, row)[1]])[0]


class CandidateLines(Endpoint):
    @operation(LineSerializer, query=LineQuery, name="list_candidate_lines")
    def get(self, run_id: int, row: int) -> list[Line]:
        """A candidate's concordance.

        For leads and viewers."""
        run = scored_run_for(self.user, run_id)
        entry, _ = one_candidate(run, row)
        return self.page(_Lines(evidence(run, entry, row), Query(**self.query)))


class CorpusLines(Endpoint):
    @operation(LineSerializer, query=LookUp, name="look_up")
    def get(self, run_id: int) -> list[Line]:
        """The concordance of an item, or of any word or phrase.

        For all members: it tells no score."""
        run = run_for(self.user, run_id, MEMBERS)
        asked = self.query
        entry = Entry(*map(asked.pop, Entry._fields))
        sides, apart = sides_of(run, asked.pop("english")), asked.pop("apart")
        if not entry.frame and len(entry.lemma) > MOST_CHARACTERS:
            raise InputError(f"A search can have {MOST_CHARACTERS} characters at most.")
        found = evidence(run, entry) if entry.frame else look_up(sides, entry.lemma, apart)
        return self.page(_Lines(found, Query(**asked)))


@dataclass(frozen=True)
class _Lines:
    """Builds only the lines of the slice that is asked for."""

    concordance: Concordance
    query: Query

    def __len__(self) -> int:
        return self.concordance.page(self.query, 0, 1).total

    def __getitem__(self, part: slice) -> list[Line]:
        return self.concordance.page(self.query, part.start, part.stop - part.start).lines
