from django.db import models

from lexapp.accounts.models import User
from lexapp.projects.models.resources import Resource


class GoldVisit(models.Model):
    """Someone has seen a gold standard, so their later judgements of its entries are not independent."""

    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    resource = models.ForeignKey(Resource, models.CASCADE, related_name="visits")
    first_seen = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "resource"], name="one_visit_a_gold_standard")]

    def __str__(self) -> str:
        return f"{self.user} saw {self.resource}"
