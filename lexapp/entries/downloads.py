"""The lexicon's table, and an edition's files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import pyarrow as pa
from django.db.models import QuerySet
from django.http import Http404, HttpResponseBase

from lexapp.corpus.quoting import conllu_lines, token_spans
from lexapp.corpus.text import Text
from lexapp.entries.articles import COLUMNS, Illustrated, illustrated, table_row
from lexapp.entries.attesting import framenet_resource, project_elements
from lexapp.entries.differences import chosen_key, decided_roles
from lexapp.entries.models import Edition, LexiconEntry
from lexapp.files.archives import write_zip
from lexapp.files.export import TABLE_FORMATS, rows_of, write_table
from lexapp.files.store import checksum, new_path, write_arrow
from lexapp.lexicons.articles import Imprint
from lexapp.lexicons.berkeley_writer import berkeley_files
from lexapp.lexicons.citation import front_matter, in_prose
from lexapp.lexicons.patterns import RoleSpan, pattern_of
from lexapp.lexicons.site import site_files
from lexapp.pages.rendering import download, table_download
from lexapp.progress import Progress
from lexapp.projects.models import Project

TABLE = "lexicon"
MEDIA_TYPES = {
    **{ending: each.media_type for ending, each in TABLE_FORMATS.items()},
    **{"zip": "application/zip", "ttl": "text/turtle; charset=utf-8"},
    **dict.fromkeys(["conllu", "bib", "cff", "txt"], "text/plain; charset=utf-8"),
}
FILES = {
    "framenet.zip": "FrameNet XML",
    "lexicon.ttl": "OntoLex-Lemon",
    "examples.conllu": "The examples as CoNLL-U",
    "site.zip": "A static site",
    "citation.bib": "BibTeX",
    "CITATION.cff": "CFF",
    "credits.txt": "Credits",
}
CITING = ("citation.bib", "CITATION.cff", "credits.txt")
"""These show no entry."""
_WRITING = "Writing the files"
_SCHEMA = pa.schema(
    dict.fromkeys([*COLUMNS, "chosen", "roles"], pa.string()) | {"id": pa.int64(), "frequency": pa.int64()}
)


def lexicon_file(
    project: Project, entries: Callable[[], QuerySet[LexiconEntry]], ending: str
) -> HttpResponseBase:
    """`entries` is called only for a known format, since it records a look."""
    if ending not in TABLE_FORMATS:
        raise Http404
    rows = (table_row(each.article) for each in illustrated(project, entries()))
    return table_download(f"{project} lexicon", ending, COLUMNS, rows)


def edition_file(edition: Edition, name: str, ending: str) -> HttpResponseBase:
    file, title = f"{name}.{ending}", f"{edition} {name}".replace(".", "-")
    if file in edition.files:
        response = download(title, ending, MEDIA_TYPES[ending], _chunks(edition.folder / file))
        if file == "CITATION.cff":  # Archives look for it by this name.
            response["Content-Disposition"] = f'attachment; filename="{file}"'
        return response
    if name != TABLE:
        raise Http404
    return table_download(title, ending, COLUMNS, rows_of(edition.table.select(COLUMNS)))


def write_edition(edition: Edition, entries: Sequence[Illustrated], progress: Progress) -> None:
    """Also sets its checksum and its list of files."""
    from lexapp.lexicons.ontolex import turtle  # rdflib is slow to import, and only editions need it.

    articles, framenet = [each.article for each in entries], framenet_resource(edition.project)
    frames = framenet.imported.frames if framenet else {}
    elements = project_elements(edition.project) if any(each.roles.lines for each in entries) else {}
    decided = decided_roles(edition.project)
    rows = [(*table_row(each.article), _chosen(each), decided.get(each.article.id, "")) for each in entries]
    table = pa.table([[row[index] for row in rows] for index in range(len(_SCHEMA))], schema=_SCHEMA)
    progress(_WRITING, 0)
    with new_path(edition.folder) as folder:
        write_arrow(folder / "entries.arrow", table)
        write_table(folder / f"{TABLE}.tsv", COLUMNS, (row[: len(COLUMNS)] for row in rows))
        edition.checksum = checksum(folder / f"{TABLE}.tsv")
        imprint = edition.imprint
        for name, content in front_matter(imprint):
            (folder / name).write_bytes(content)
        progress(_WRITING, 0.2)
        _write_text(folder / "lexicon.ttl", turtle(articles, imprint, frames))
        _write_text(folder / "examples.conllu", _conllu(entries, imprint))
        progress(_WRITING, 0.5)
        _write_zip(folder / "site.zip", imprint, site_files(articles, imprint, frames, elements))
        progress(_WRITING, 0.8)
        if framenet:
            _write_zip(folder / "framenet.zip", imprint, berkeley_files(articles, framenet.release_path))
        edition.files = [name for name in (f"{TABLE}.tsv", *FILES) if (folder / name).exists()]


def _chosen(entry: Illustrated) -> str:
    return chosen_key((run.id, hit.keyword) for example, run, hit in entry.examples if not example.automatic)


def _conllu(entries: Sequence[Illustrated], imprint: Imprint) -> Iterator[str]:
    # Comments belong to a sentence, so the credits go with the first.
    opening = [f"# citation = {in_prose(imprint)}", f"# licence = {imprint.licence}"]
    opening += [f"# credit = {' '.join(credit.split())}" for credit in imprint.credits]
    for entry in entries:
        article = entry.article
        for number, (example, run, hit) in enumerate(entry.examples, 1):
            text = run.analysed.text
            notes = {mark: f"Function={role}" for mark, role in zip(hit.marks, hit.roles, strict=True)}
            notes |= dict.fromkeys(hit.word, "Target=Yes")
            if any(each.role for each in example.labels):
                notes |= _with_roles(notes, text, text.sentence_at(hit.keyword), example.labels)
            facts = {
                "sent_id": f"entry-{article.id}-{number}",
                "text": example.text,
                "text_en": example.english,
                **{
                    "entry": str(article.id),
                    "frame": article.frame,
                    "lemma": article.lemma,
                    "pos": article.pos,
                },
                "source": example.source,
                "automatic": "yes" if example.automatic else "no",
                "pattern": pattern_of(example.labels),
                "roles_automatic": "no" if example.corrected else "yes" * example.has_automatic_roles,
            }
            comments = [f"# {name} = {' '.join(value.split())}" for name, value in facts.items() if value]
            yield "\n".join(
                [*opening, *comments, *conllu_lines(text, text.sentence_at(hit.keyword), notes), "\n"]
            )
            opening = []


def _with_roles(
    notes: dict[int, str], text: Text, sentence: int, labels: Sequence[RoleSpan]
) -> dict[int, str]:
    """B- opens a role's span, and I- goes on with it."""
    found, spans = {}, list(enumerate(token_spans(text, sentence), text.span(sentence).start))
    for role, start, end, _ in labels:
        inside = [token for token, (first, last) in spans if role and first < end and last > start]
        for token in inside:
            own = f"Role={'B' if token == inside[0] else 'I'}-{role}"
            found[token] = f"{notes[token]}|{own}" if token in notes else own
    return found


def _write_text(path: Path, pieces: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(pieces)


def _write_zip(path: Path, imprint: Imprint, files: Iterable[tuple[str, bytes]]) -> None:
    with path.open("wb") as stream:
        write_zip(stream, chain(front_matter(imprint), files))


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as stream:
        yield from iter(partial(stream.read, 1 << 16), b"")
