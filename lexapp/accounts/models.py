from django.contrib.auth.models import AbstractUser
from django.db import models

# Released data folders and backups have these tables under that app.
_APP = "projects"


class User(AbstractUser):
    """`is_superuser` marks an administrator, who looks after accounts and downloads, not others' projects."""

    name = models.CharField(max_length=150, blank=True, help_text="What colleagues see.")

    class Meta(AbstractUser.Meta):
        app_label = _APP

    def __str__(self) -> str:
        return self.name or self.username


class LinkPurpose(models.TextChoices):
    """Each value is also the name of the page that the link opens."""

    FIRST_ACCOUNT = "first_account"
    SIGN_IN = "sign_in_by_link"
    NEW_PASSWORD = "new_password"


class OneTimeLink(models.Model):
    purpose = models.CharField(max_length=20, choices=LinkPurpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="one_time_links")
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    class Meta:
        app_label = _APP

    def __str__(self) -> str:
        return self.get_purpose_display()
