from django.http import Http404, HttpResponseBase
from rest_framework import serializers

from annotation.lexicon_sight import LISTS, SEARCH_CHARACTERS, lexicon_sight
from annotation.models import Campaign
from annotation.planning.coverage import Coverage, coverage, harvest_waiting
from annotation.planning.creation import created
from evaluation.gold.dossier import Dossier
from evaluation.gold.growth import Growth, growth
from lexapp.api.endpoint import TABLE_TYPES, Endpoint, PageQuery, operation
from lexapp.api.endpoints.campaigns import CampaignSerializer
from lexapp.api.endpoints.entries import DossierSerializer, LexiconEntrySerializer, NewEntry
from lexapp.api.inputs import Input, text
from lexapp.api.shapes import shape
from lexapp.entries.attesting import project_framenet
from lexapp.entries.downloads import lexicon_file
from lexapp.entries.editing import add_entry
from lexapp.entries.models import LexiconEntry, Status
from lexapp.lexicons.framenet_xml import Frame
from lexapp.lexicons.lexicon import Entry
from lexapp.projects.access import LEADS, MEMBERS, READERS, project_for


class LexiconQuery(PageQuery):
    show = serializers.ChoiceField(list(LISTS), default=Status.ACCEPTED.value)
    search = text("The start of any word of the lemma, or of the frame.", SEARCH_CHARACTERS)
    lemma = serializers.CharField(required=False)
    frame = serializers.CharField(required=False)
    pos = serializers.CharField(required=False)


class FrameQuery(Input):
    frame = serializers.CharField()


class EnglishFrameSerializer(serializers.Serializer):
    name = serializers.CharField()
    definition = serializers.CharField()
    core_elements = serializers.DictField(child=serializers.CharField())
    relations = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    units = serializers.SerializerMethodField()

    def get_units(self, frame: Frame) -> list[str]:
        return [unit.name for unit in frame.units]


class HarvestedGroups(Input):
    names = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="Frames or verbs. By default, the ten richest."
    )


class Entries(Endpoint):
    @operation(LexiconEntrySerializer, query=LexiconQuery, name="list_entries")
    def get(self, project_id: int) -> list[LexiconEntry]:
        """Search the project's lexicon.

        For all members, without the entries that you may still have to judge. What you see is recorded."""
        seen = lexicon_sight(self.user, project_id)
        return seen.shown(self.page(seen.listed(**self.query)))

    @operation(DossierSerializer, status=201, body=NewEntry, name="add_entry")
    def post(self, project_id: int) -> Dossier:
        """Add an entry.

        For leads."""
        seen, given = lexicon_sight(self.user, project_id, LEADS), self.body
        form = Entry(*map(given.pop, Entry._fields))
        return Dossier.of(seen, add_entry(self.user, seen.project, form, **given))


class LexiconExport(Endpoint):
    @operation(files=TABLE_TYPES, name="export_lexicon")
    def get(self, project_id: int, ending: str) -> HttpResponseBase:
        """Download the accepted entries.

        For all members. An annotator's lacks those that they may still have to judge."""
        seen = lexicon_sight(self.user, project_id)
        return lexicon_file(seen.project, seen.whole, ending)


class EnglishFrame(Endpoint):
    @operation(EnglishFrameSerializer, query=FrameQuery, name="get_frame")
    def get(self, project_id: int) -> Frame:
        """A frame of the project's FrameNet, with its English units."""
        framenet = project_framenet(project_for(self.user, project_id, MEMBERS))
        if framenet is None or (frame := framenet.frames.get(self.query["frame"])) is None:
            raise Http404
        return frame


class LexiconGrowth(Endpoint):
    @operation(shape(Growth), name="get_growth")
    def get(self, project_id: int) -> Growth:
        """The lexicon's size over time, and the entries gained per hour of judging.

        For leads and viewers."""
        return growth(project_for(self.user, project_id, READERS))


class LexiconCoverage(Endpoint):
    @operation(shape(Coverage), query=PageQuery, name="list_coverage")
    def get(self, project_id: int) -> list[Coverage]:
        """For each frame or verb its entries, and the good candidates that nobody has been asked about.

        For leads and viewers. The richest come first."""
        return self.page(coverage(project_for(self.user, project_id, READERS)))


class WaitingHarvest(Endpoint):
    @operation(CampaignSerializer, status=201, body=HarvestedGroups, name="harvest")
    def post(self, project_id: int) -> Campaign:
        """Open a campaign on the good candidates that wait.

        For leads. It is staffed and guided as the last campaign was."""
        return created(
            harvest_waiting(self.user, project_for(self.user, project_id, LEADS), self.body["names"])
        )
