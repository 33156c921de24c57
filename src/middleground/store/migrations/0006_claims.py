from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("middleground", "0005_token_scope")]

    operations = [
        migrations.CreateModel(
            name="ClaimRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=100, unique=True)),
                ("until", models.FloatField()),
            ],
            options={"db_table": "middleground_claim"},
        ),
    ]
