"""A pattern run's job: choose the lines of each sense, parse those, and store their roles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexapp.corpus.analysis.languages import parsing_obstacle
from lexapp.corpus.concordance.lookup import uses_of
from lexapp.corpus.hits import Hit
from lexapp.corpus.quoting import quoted
from lexapp.entries.articles import Illustrated, illustrated
from lexapp.entries.attesting import framenet_resource
from lexapp.entries.models import PatternRun, Status
from lexapp.entries.roles.valence import LINES, line_key
from lexapp.errors import InputError
from lexapp.files.store import write_arrow
from lexapp.induction.meaning.choice import fetched_model
from lexapp.induction.meaning.loading import load
from lexapp.induction.meaning.space import FrameSpace
from lexapp.induction.roles.choosing import LinkedLines, lines_by_meaning
from lexapp.induction.roles.labelling import BLOCK_USES, Labeller
from lexapp.induction.roles.sentences import Use, as_parsed, has_parses, parse_uses
from lexapp.induction.roles.valences import Valences
from lexapp.lexicons.articles import Article
from lexapp.lexicons.patterns import pattern_of
from lexapp.progress import Progress, part_of
from lexapp.projects.models import Run
from lexapp.projects.runs.evidence import sides_of


class _Chosen(NamedTuple):
    entry_id: int
    key: str
    hit: Hit
    use: Use


def find_patterns(job: PatternRun, progress: Progress) -> dict[str, Any]:
    finder = _Finder(job, progress)
    progress("Choosing the lines that fit each sense", 0)
    senses = [
        each
        for each in illustrated(job.project, job.project.entries.filter(status=Status.ACCEPTED))
        if each.article.frame in finder.framenet.frames and each.article.pos in ("v", "n", "a", "")
    ]
    lines = finder.lines(senses)
    table = pa.concat_tables([LINES.empty_table(), *finder.labelled(lines)]).sort_by("entry")
    write_arrow(job.lines_path, table)
    shown = table.filter(pc.not_equal(table["pattern"], ""))
    counts = {
        "senses with patterns": len(shown["entry"].unique()),
        "senses without": job.project.entries.filter(status=Status.ACCEPTED).count()
        - len(shown["entry"].unique()),
        "patterns": len(shown.group_by(["entry", "pattern"]).aggregate([])),
        "lines with roles": len(shown),
        "lines without": len(table) - len(shown),
    }
    encoder = finder.encoder.description if finder.encoder else ""
    return {"counts": counts, "encoder": encoder, "parser": ", ".join(sorted(finder.parsers))}


class _Finder:
    def __init__(self, job: PatternRun, progress: Progress) -> None:
        resource = framenet_resource(job.project)
        if resource is None:
            raise InputError("The project has no FrameNet any more.")
        self.framenet, self._release = resource.imported, resource.release_path
        self._language, self._progress = job.project.language, progress
        model = fetched_model() if job.use_encoder else None
        self.encoder = load(model, progress) if model else None
        self.parsers: set[str] = set()

    def lines(self, senses: Sequence[Illustrated]) -> dict[Run, list[_Chosen]]:
        """Each sense's examples, and then the lines that fit it, with no sentence twice."""
        fitting, found = self._fitting(senses), defaultdict(list)
        chosen = {
            line_key(each.text, each.spans)
            for sense in senses
            for each in sense.article.examples
            if not each.automatic
        }
        for article, examples, attestation, _ in senses:
            others = [(attestation.run, hit) for hit in fitting[article.id]] if attestation else []
            keys = set()
            for number, (run, hit) in enumerate([*examples, *others]):
                text = run.analysed.text
                sentence, spans = quoted(text, text.sentence_at(hit.keyword), hit.word)
                key = line_key(sentence, spans)
                # A line that someone chose for one sense shows no other.
                if key not in keys and (number < len(examples) or key not in chosen):
                    keys.add(key)
                    use = Use(article.frame, sentence, spans, tuple(article.translations), article.pos)
                    found[run].append(_Chosen(article.id, key, hit, use))
        return found

    def labelled(self, lines: dict[Run, list[_Chosen]]) -> Iterator[pa.Table]:
        valences = Valences.of(self.framenet, self._release, self._progress)
        label = Labeller.of(valences, self._language, self.encoder, self._progress)
        blocks = [
            (run, own[start : start + BLOCK_USES])
            for run, own in lines.items()
            if has_parses(run.analysed.text) or not parsing_obstacle(self._language)
            for start in range(0, len(own), BLOCK_USES)
        ]
        for number, (run, block) in enumerate(blocks):
            text, uses = run.analysed.text, [each.use for each in block]
            progress = part_of(self._progress, number, len(blocks))
            if has_parses(text):
                placed = as_parsed(text, text.sentence_of(np.array([each.hit.keyword for each in block])))
            else:
                placed = parse_uses(uses, self._language, partial(progress, "Parsing"))
            self.parsers.add(placed.text.analyser or "the corpus’s own parses")
            rows = [
                (
                    entry_id,
                    use.frame,
                    run.storage.hex,
                    key,
                    tuple(hit),
                    pattern_of(labels),
                    labels,
                )
                for (entry_id, key, hit, use), labels in zip(
                    block, label(uses, placed, progress), strict=True
                )
            ]
            yield pa.table(list(map(list, zip(*rows, strict=True))), schema=LINES)

    def _fitting(self, senses: Sequence[Illustrated]) -> defaultdict[int, list[Hit]]:
        found: defaultdict[int, list[Hit]] = defaultdict(list)
        linked: dict[Run, LinkedLines] = {}
        unlinked: dict[Run, list[tuple[Article, str]]] = defaultdict(list)
        for article, _, attestation, _ in senses:
            if attestation is None:
                continue
            run, row = attestation.run, attestation.row
            if row is not None and run.is_linked(row):
                if run not in linked:
                    linked[run] = LinkedLines(self.framenet, run.analysed, run.induction.hits)
                supports = [
                    each
                    for each in run.induction.supports(row)
                    if each.name in article.translations and each.size
                ]
                found[article.id] = linked[run](article.entry, supports)
            else:
                unlinked[run].append((article, attestation.form.lemma))
        for run, own in unlinked.items() if self.encoder else ():
            found_uses = ((article.entry, uses_of(sides_of(run), lemma)) for article, lemma in own)
            uses = [(entry, each.hits_in(np.arange(len(each)))) for entry, each in found_uses]
            report = partial(self._progress, "Comparing uses with their frames")
            hits = lines_by_meaning(self._space, list(self.framenet.frames), run.analysed.text, uses, report)
            found.update(zip((article.id for article, _ in own), hits, strict=True))
        return found

    @cached_property
    def _space(self) -> FrameSpace:
        assert self.encoder
        return FrameSpace.by(self.encoder, self.framenet, self._release, self._progress)
