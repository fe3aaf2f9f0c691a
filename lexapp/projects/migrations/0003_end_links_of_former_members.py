from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef


def end_links(apps: Apps, schema_editor: object) -> None:
    """Those that were open when someone was removed, which now ends them."""
    memberships = apps.get_model("projects", "Membership").objects.filter(project=OuterRef("project"))
    former = memberships.filter(removed__gt=OuterRef("created"))
    apps.get_model("projects", "Invitation").objects.filter(Exists(former)).update(revoked=True)


class Migration(migrations.Migration):
    dependencies = [("projects", "0002_gold_visit")]

    operations = [migrations.RunPython(end_links, migrations.RunPython.noop)]
