from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def copy_inputs(apps: Apps, schema_editor: object) -> None:
    """A migration of its own, since PostgreSQL alters no table in a transaction that has written to it."""
    row = apps.get_model("projects", "RunInput")
    runs: Any = apps.get_model("projects", "Run").objects
    for run in runs.order_by("id"):
        named = [
            (role, getattr(run, f"{role}_id")) for role in ("corpus", "framenet", "dictionary", "reference")
        ]
        others = run.other_references.exclude(id=run.reference_id).order_by("id").values_list("id", flat=True)
        for role, resource_id in [*named, *(("other_references", each) for each in others)]:
            if resource_id:
                row.objects.create(run=run, role=role, resource_id=resource_id)


class Migration(migrations.Migration):
    dependencies = [("projects", "0006_inputs_as_rows")]

    operations = [migrations.RunPython(copy_inputs)]
