from django.db import models

from lexapp.projects.models.jobs import ACTIVE_STATES, Job


class Download(Job):
    """An administrator's request to fetch a public resource or a language model."""

    queue = "runs"
    performer = "lexapp.projects.resources.fetching.perform_download"

    package = models.CharField(max_length=60)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["package"], condition=models.Q(state__in=ACTIVE_STATES), name="one_active_download"
            )
        ]

    def __str__(self) -> str:
        return self.package
