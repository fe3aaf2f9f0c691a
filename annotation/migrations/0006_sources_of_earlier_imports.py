"""Ties the judgements that version 0.1 imported to their tables, so that those can be withdrawn."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Count


def tie(apps: Any, _: object) -> None:
    """An import stored all its judgements at one instant, and without guidelines, which any other answer had."""
    judgements = apps.get_model("annotation", "Judgement")._base_manager
    imports = apps.get_model("annotation", "JudgementImport").objects.exclude(stored=None)
    for campaign in set(imports.values_list("campaign", flat=True)):
        loose = judgements.filter(item__campaign=campaign, guidelines=None, source=None)
        instants = loose.values_list("created").annotate(size=Count("id")).order_by("created")
        earlier: list[tuple[Any, set[int]]] = []
        for instant, upload in _matches(list(instants), list(imports.filter(campaign=campaign))):
            people = set(loose.filter(created=instant).values_list("annotator", flat=True))
            loose.filter(created=instant).update(source=upload)
            upload.builds_on.set(other for other, theirs in earlier if people & theirs)
            earlier.append((upload, people))


def _matches(instants: list[Any], uploads: list[Any]) -> Any:
    """By size and order. Two tables of one size that waited together may have been confirmed in either order."""
    unmatched: defaultdict[int, int] = defaultdict(int)
    for instant, size in instants:
        waiting = [each for each in uploads if each.stored == size and each.created <= instant]
        unmatched[size] += bool(waiting)
        if waiting and len(waiting) == unmatched[size]:
            uploads, unmatched[size] = [each for each in uploads if each not in waiting], 0
            if len(waiting) == 1:
                yield instant, waiting[0]


class Migration(migrations.Migration):
    dependencies = [("annotation", "0005_readings_and_withdrawn_additions")]
    operations = [migrations.RunPython(tie, migrations.RunPython.noop)]
