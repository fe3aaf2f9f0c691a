from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save
from django.utils.module_loading import import_string


class ApiConfig(AppConfig):
    name = "lexapp.api"

    def ready(self) -> None:
        post_save.connect(import_string("lexapp.api.tokens.revoke_on_new_password"), settings.AUTH_USER_MODEL)
