from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("projects", "0005_shortest_language_codes")]

    operations = [
        migrations.RenameField("run", "method", "method_id"),
        migrations.AlterField("run", "method_id", models.CharField("method", max_length=20)),
        migrations.CreateModel(
            "RunInput",
            [
                ("id", models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False)),
                (
                    "run",
                    models.ForeignKey(
                        "projects.run", models.CASCADE, related_name="input_rows", db_index=False
                    ),
                ),
                ("role", models.CharField(max_length=40)),
                ("resource", models.ForeignKey("projects.resource", models.RESTRICT, related_name="+")),
            ],
            {
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("run", "resource"), name="one_role_an_input")
                ],
            },
        ),
    ]
