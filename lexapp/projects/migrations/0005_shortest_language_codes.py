from django.apps.registry import Apps
from django.db import migrations

from lexapp.languages import shortest_code


def shorten(apps: Apps, schema_editor: object) -> None:
    """No model or word list goes by `deu`."""
    projects = apps.get_model("projects", "Project").objects
    for code in set(projects.values_list("language", flat=True)):
        projects.filter(language=code).update(language=shortest_code(code))


class Migration(migrations.Migration):
    dependencies = [("projects", "0004_resource_refusal_seen")]

    operations = [migrations.RunPython(shorten, migrations.RunPython.noop)]
