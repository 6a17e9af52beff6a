from django.contrib.postgres.constraints import ExclusionConstraint
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("library", "0001_initial")]
    operations = [
        migrations.AlterField("Book", "id", models.BigAutoField(primary_key=True)),
        migrations.AlterField("Book", "isbn", models.CharField(max_length=20, unique=True)),
        migrations.RenameField("Book", "name", "title"),
        migrations.AlterField("Book", "title", models.TextField()),
        migrations.AlterField(
            "Book", "price", models.DecimalField(max_digits=6, decimal_places=2, null=True)
        ),
        migrations.AddField("Book", "copies", models.PositiveIntegerField(default=1)),
        migrations.AddConstraint(
            "Loan", ExclusionConstraint(name="one_at_a_time", expressions=[("period", "&&")])
        ),
    ]
