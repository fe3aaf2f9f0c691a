from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers

from annotation.lexicon_sight import LexiconSight, edition_for, lexicon_sight
from lexapp.api.endpoint import Endpoint, PageQuery, operation
from lexapp.api.inputs import Input, text
from lexapp.api.rows import RowSerializer
from lexapp.api.shapes import shape
from lexapp.entries.differences import EntryDifference, since_last_edition, since_previous
from lexapp.entries.downloads import FILES, MEDIA_TYPES, TABLE
from lexapp.entries.editions import MOST_AUTHORS, publish
from lexapp.entries.models import Edition
from lexapp.lexicons.typed import COMMENT_CHARACTERS
from lexapp.projects.access import LEADS, READERS, project_for

_NAMES = list(dict.fromkeys([TABLE, *(name.partition(".")[0] for name in FILES)]))


class EditionSerializer(RowSerializer):
    authors = serializers.ListField(child=serializers.CharField())
    credits = serializers.ListField(child=serializers.CharField())
    files = serializers.ListField(
        child=serializers.CharField(), help_text="Its downloads, beside the other tables."
    )

    class Meta:
        model = Edition
        fields = [
            *("id", "project", "title", "authors", "licence", "version", "address", "credits"),
            *("checksum", "entry_count", "files", "created"),
        ]
        help = {"checksum": "The SHA-256 of its lexicon.tsv."}


class NewEdition(Input):
    title = serializers.CharField()
    authors = serializers.ListField(
        child=serializers.CharField(), max_length=MOST_AUTHORS, help_text="Each as `Family name, Given name`."
    )
    licence = serializers.CharField(help_text="Such as CC-BY-4.0.")
    version = serializers.CharField()
    address = text("Where it will be published.", 500)
    acknowledgements = text(max_length=COMMENT_CHARACTERS)


class Editions(Endpoint):
    @operation(EditionSerializer, query=PageQuery, name="list_editions")
    def get(self, project_id: int) -> list[Edition]:
        """A project's editions, newest first.

        For leads and viewers."""
        return self.page(project_for(self.user, project_id, READERS).editions.all())

    @operation(EditionSerializer, status=201, body=NewEdition, name="publish_edition")
    def post(self, project_id: int) -> Edition:
        """Freeze the lexicon as an edition, which never changes.

        For leads."""
        return publish(self.user, project_for(self.user, project_id, LEADS), **self.body)


class OneEdition(Endpoint):
    @operation(EditionSerializer, name="get_edition")
    def get(self, edition_id: int) -> Edition:
        """An edition.

        For leads and viewers."""
        return edition_for(self.user, edition_id)[1]


class _Differences(Endpoint):
    def shown(self, seen: LexiconSight, differences: list[EntryDifference]) -> list[EntryDifference]:
        page = self.page(seen.visible(differences))
        seen.note_looks(each.id for each in page)
        return page


class UnpublishedChanges(_Differences):
    @operation(shape(EntryDifference), query=PageQuery, name="list_unpublished_changes")
    def get(self, project_id: int) -> list[EntryDifference]:
        """What has changed since the last edition.

        For leads and viewers."""
        seen = lexicon_sight(self.user, project_id, READERS)
        return self.shown(seen, since_last_edition(seen.project))


class EditionChanges(_Differences):
    @operation(shape(EntryDifference), query=PageQuery, name="list_edition_changes")
    def get(self, edition_id: int) -> list[EntryDifference]:
        """How an edition differs from the one before.

        For leads and viewers."""
        seen, edition = edition_for(self.user, edition_id)
        return self.shown(seen, since_previous(edition))


@extend_schema(parameters=[OpenApiParameter("file", str, "path", enum=_NAMES)])
class EditionExport(Endpoint):
    @operation(files=MEDIA_TYPES, name="export_edition")
    def get(self, edition_id: int, file: str, ending: str) -> HttpResponseBase:
        """Download one of an edition's `files`, or its `lexicon` as any table.

        For leads and viewers."""
        seen, edition = edition_for(self.user, edition_id)
        return seen.edition_download(edition, file, ending)
