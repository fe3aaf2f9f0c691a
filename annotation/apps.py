from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.module_loading import import_string


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        post_save.connect(import_string("annotation.queue.turns.relieve_former_judge"), "projects.Membership")
