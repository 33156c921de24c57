from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("middleground", "0001_initial")]

    operations = [migrations.RenameModel("Turn", "RateLimitUse")]
