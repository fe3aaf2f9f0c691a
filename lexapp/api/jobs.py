"""What resources and runs have in common: a worker performs them, and a script polls them."""

from rest_framework import serializers

from lexapp.api.endpoint import PageQuery
from lexapp.api.rows import RowSerializer
from lexapp.projects.models import JobState


class StageSerializer(serializers.Serializer):
    name = serializers.CharField()
    share = serializers.FloatField(help_text="How much of it is done, from 0 to 1.")
    seconds = serializers.FloatField()


class JobSerializer(RowSerializer):
    active = serializers.BooleanField(help_text="Queued or running. Ask again until it is false.")
    stages = StageSerializer(many=True, help_text="Its progress so far.")

    class Meta:
        fields = [
            "id",
            "project",
            "name",
            "state",
            "active",
            "stages",
            "error",
            "checksum",
            "created",
            "finished",
        ]
        help = {"error": "Why it failed."}


class JobQuery(PageQuery):
    state = serializers.ChoiceField(JobState.values, required=False)
    name = serializers.CharField(required=False)
