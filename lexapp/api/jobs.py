"""What resources and runs have in common: a worker performs them, and a script polls them."""

from rest_framework import serializers

from lexapp.api.endpoint import PageQuery
from lexapp.projects.models import JobState


class StageSerializer(serializers.Serializer):
    name = serializers.CharField()
    share = serializers.FloatField(help_text="How much of it is done, from 0 to 1.")
    seconds = serializers.FloatField()


class JobSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    project = serializers.IntegerField(source="project_id")
    name = serializers.CharField()
    state = serializers.ChoiceField(JobState.values)
    active = serializers.BooleanField(help_text="Queued or running. Ask again until it is false.")
    stages = StageSerializer(many=True, help_text="Its progress so far.")
    error = serializers.CharField(help_text="Why it failed.")
    checksum = serializers.CharField()
    created = serializers.DateTimeField()
    finished = serializers.DateTimeField(allow_null=True)


class JobQuery(PageQuery):
    state = serializers.ChoiceField(JobState.values, required=False)
    name = serializers.CharField(required=False)
