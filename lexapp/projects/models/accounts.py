from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """`is_superuser` marks an administrator, who looks after accounts and downloads, not others' projects."""

    name = models.CharField(max_length=150, blank=True, help_text="What colleagues see.")

    def __str__(self) -> str:
        return self.name or self.username
