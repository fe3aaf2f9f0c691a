from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("projects", "0007_copy_inputs")]

    operations = [
        migrations.RemoveConstraint("run", "one_active_run_a_corpus"),
        migrations.RemoveField("run", "corpus"),
        migrations.RemoveField("run", "framenet"),
        migrations.RemoveField("run", "dictionary"),
        migrations.RemoveField("run", "reference"),
        migrations.RemoveField("run", "other_references"),
    ]
