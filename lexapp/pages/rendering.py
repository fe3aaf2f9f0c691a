"""What many views need: forms, pages of rows, and downloads."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from lexapp.errors import InputError
from lexapp.files.archives import write_zip
from lexapp.files.export import TABLE_FORMATS, Rows
from lexapp.lexicons.articles import Article
from lexapp.lexicons.berkeley_writer import berkeley_files

PAGE_ROWS = 50


class FormRenderer(TemplatesSetting):
    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"


@contextmanager
def errors_on(form: BaseForm) -> Iterator[None]:
    """Shows a mistake above the form, which keeps what was typed."""
    try:
        yield
    except InputError as error:
        form.add_error(None, str(error))


def page_of(request: HttpRequest, rows: Any, size: int = PAGE_ROWS) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def download(title: str, ending: str, media_type: str, chunks: Iterable[bytes]) -> StreamingHttpResponse:
    remaining = iter(chunks)
    # Drawn now, so that a refusal is an error page and not a broken file.
    first = next(remaining, b"")
    response = StreamingHttpResponse(chain([first], remaining), content_type=media_type)
    filename = f"{slugify(title, allow_unicode=True) or 'lexapp'}.{ending}"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def table_download(title: str, ending: str, header: Sequence[str], rows: Rows) -> StreamingHttpResponse:
    if ending not in TABLE_FORMATS:
        raise Http404
    table_format = TABLE_FORMATS[ending]
    return download(title, ending, table_format.media_type, table_format.chunks(header, rows))


def framenet_download(title: str, articles: Iterable[Article], release: Path) -> StreamingHttpResponse:
    archive = io.BytesIO()
    write_zip(archive, berkeley_files(articles, release))
    return download(title, "zip", "application/zip", [archive.getvalue()])
