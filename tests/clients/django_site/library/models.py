from django.contrib.postgres.constraints import ExclusionConstraint
from django.contrib.postgres.fields import ArrayField, DateTimeRangeField
from django.contrib.postgres.indexes import BrinIndex, GinIndex
from django.db import models
from django.db.models.functions import Lower


class Book(models.Model):
    isbn = models.CharField(max_length=20, unique=True)
    title = models.TextField()
    copies = models.PositiveIntegerField(default=1)
    price = models.DecimalField(max_digits=6, decimal_places=2, null=True)
    tags = ArrayField(models.CharField(max_length=20), default=list)
    details = models.JSONField(default=dict)
    added = models.DateTimeField(null=True)
    readers = models.ManyToManyField("auth.User")

    class Meta:
        indexes = [
            models.Index(Lower("title"), name="by_title"),
            GinIndex(fields=["details"], name="by_details"),
            BrinIndex(fields=["added"], name="by_added"),
        ]


class Loan(models.Model):
    book = models.ForeignKey(Book, models.CASCADE)
    period = DateTimeRangeField()

    class Meta:
        constraints = [ExclusionConstraint(name="one_at_a_time", expressions=[("period", "&&")])]
