from django.contrib.postgres.fields import ArrayField, DateTimeRangeField
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("auth", "__latest__")]
    operations = [
        migrations.CreateModel("Book", [
            ("id", models.AutoField(primary_key=True)),
            ("isbn", models.CharField(max_length=10, db_index=True)),
            ("name", models.CharField(max_length=50)),
            ("price", models.IntegerField(null=True)),
            ("tags", ArrayField(models.CharField(max_length=20), default=list)),
            ("details", models.JSONField(default=dict)),
            ("added", models.DateTimeField(null=True)),
            ("readers", models.ManyToManyField("auth.User")),
        ]),
        migrations.CreateModel("Loan", [
            ("id", models.BigAutoField(primary_key=True)),
            ("book", models.ForeignKey("Book", models.CASCADE)),
            ("period", DateTimeRangeField()),
        ]),
    ]
