from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import parsers, serializers

from lexapp.api.endpoint import Endpoint, operation
from lexapp.api.inputs import Input, Whole, flag, text
from lexapp.api.jobs import JobQuery, JobSerializer
from lexapp.api.shapes import shape
from lexapp.files.preview import Preview
from lexapp.projects.access import LEADS, READERS, project_for, resource_for
from lexapp.projects.models import Resource, ResourceType
from lexapp.projects.resources.adding import (
    LINK_ORDERS,
    OPTIONS,
    add_resource,
    confirm_resource,
    delete_resource,
    reuse_resource,
)


class OriginalSerializer(serializers.Serializer):
    role = serializers.CharField()
    name = serializers.CharField()
    size = serializers.IntegerField()
    sha256 = serializers.CharField()


class ResourceSerializer(JobSerializer):
    files = OriginalSerializer(many=True)
    options = serializers.DictField()
    preview = serializers.SerializerMethodField(help_text="What was understood, once the files are read.")

    class Meta:
        model = Resource
        fields = [*JobSerializer.Meta.fields, "type", "confirmed", "files", "options", "preview"]
        help = JobSerializer.Meta.help | {"confirmed": "Only then can runs and reports use it."}

    @extend_schema_field(shape(Preview)(allow_null=True))
    def get_preview(self, resource: Resource) -> dict[str, Any] | None:
        # A gold standard's entries are labels, which only its own endpoints may show.
        return resource.preview if resource.preview and resource.type != ResourceType.GOLD else None


class ResourceQuery(JobQuery):
    type = serializers.ChoiceField(ResourceType.values, required=False)


def _files(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.FileField(), required=False, help_text=help_text)


class Upload(Input):
    type = serializers.ChoiceField(list(map(str, OPTIONS)))
    name = text("By default, that of the file.", 200)
    content = _files("The file or files of anything but a parallel corpus. FrameNet comes as its zip.")
    source = _files("Parallel corpus: the English text, or one file with both languages.")
    target = _files("Parallel corpus: the translation.")
    links = _files("Parallel corpus: word links. Without them, lexapp aligns the words itself.")
    reverse_links = _files("Parallel corpus: word links in the other direction.")
    link_order = serializers.ChoiceField(
        list(LINK_ORDERS), default="auto", help_text="Parallel corpus: which position of a link comes first."
    )
    tokenized = flag("Parallel corpus: spaces already separate the tokens.")
    lemmas_only = flag("A frame project's corpus: use no tagger for its language.")
    insist = flag("Take the files for the project's language even if they look like another.")


class Reuse(Input):
    resource = Whole(help_text="A FrameNet, or a corpus in this language, in another project that you lead.")


class Resources(Endpoint):
    parser_classes = [parsers.MultiPartParser]

    @operation(ResourceSerializer, query=ResourceQuery, name="list_resources")
    def get(self, project_id: int) -> list[Resource]:
        """A project's corpora and lexicons.

        For leads and viewers."""
        return self.page(project_for(self.user, project_id, READERS).resources.filter(**self.query))

    @operation(ResourceSerializer, status=202, body=Upload, name="upload_resource")
    def post(self, project_id: int) -> Resource:
        """Upload a corpus or lexicon.

        For leads. A worker reads it. Once it is no longer `active`, check its `preview` and confirm it."""
        project = project_for(self.user, project_id, LEADS)
        given = self.body
        resource_type, name = given.pop("type"), given.pop("name")
        files = {role: value for role, value in given.items() if isinstance(value, list)}
        options = {option: given[option] for option in OPTIONS[resource_type]}
        return add_resource(self.user, project, resource_type, files, name, options)


class ReusedResource(Endpoint):
    @operation(ResourceSerializer, status=201, body=Reuse, name="reuse_framenet")
    def post(self, project_id: int) -> Resource:
        """Take FrameNet or a corpus from another project, without a second upload.

        For leads of both."""
        return reuse_resource(self.user, project_for(self.user, project_id, LEADS), self.body["resource"])


class OneResource(Endpoint):
    @operation(ResourceSerializer, name="get_resource")
    def get(self, resource_id: int) -> Resource:
        """A resource, with its progress and preview.

        For leads and viewers."""
        return resource_for(self.user, resource_id, READERS)

    @operation(name="delete_resource")
    def delete(self, resource_id: int) -> None:
        """Delete a resource that nothing rests on.

        For leads."""
        delete_resource(self.user, resource_for(self.user, resource_id, LEADS))


class Confirmation(Endpoint):
    @operation(ResourceSerializer, name="confirm_resource")
    def post(self, resource_id: int) -> Resource:
        """Confirm that a resource was read as you meant it.

        For leads."""
        resource = resource_for(self.user, resource_id, LEADS)
        confirm_resource(self.user, resource)
        return resource
