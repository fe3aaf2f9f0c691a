from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("annotation", "0006_sources_of_earlier_imports")]

    operations = [
        migrations.RemoveConstraint("release", "one_release_an_annotator"),
        migrations.RenameModel("Release", "ReturnedClaim"),
        migrations.AlterField(
            "returnedclaim",
            "item",
            models.ForeignKey(
                "annotation.item", models.CASCADE, related_name="returned_claims", db_index=False
            ),
        ),
        migrations.AddConstraint(
            "returnedclaim",
            models.UniqueConstraint(fields=("item", "annotator"), name="one_return_an_annotator"),
        ),
        migrations.RenameField("campaign", "judges", "people_per_item"),
        migrations.RenameField("campaign", "tickets", "ticket_count"),
        migrations.RenameField("involvement", "judges", "is_judge"),
        migrations.RenameField("seat", "independent", "last_independent"),
    ]
