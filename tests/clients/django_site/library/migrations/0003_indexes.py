from django.contrib.postgres.indexes import BrinIndex, GinIndex
from django.contrib.postgres.operations import AddIndexConcurrently
from django.db import migrations, models
from django.db.models.functions import Lower


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("library", "0002_reshape")]
    operations = [
        AddIndexConcurrently("Book", models.Index(Lower("title"), name="by_title")),
        AddIndexConcurrently("Book", GinIndex(fields=["details"], name="by_details")),
        AddIndexConcurrently("Book", BrinIndex(fields=["added"], name="by_added")),
    ]
