"""Run by Django's own test runner, which creates and migrates a database for them."""

from datetime import datetime, timedelta, timezone
from decimal import Decimal

from django.contrib.auth import authenticate
from django.contrib.auth.models import Group, Permission, User
from django.contrib.postgres.aggregates import ArrayAgg, StringAgg
from django.contrib.sessions.backends.db import SessionStore
from django.db import IntegrityError, transaction
from django.db.models import Avg, Count, Exists, F, OuterRef, Q, TextField, Window
from django.db.models.functions import Rank, TruncMonth
from django.test import TestCase, TransactionTestCase

from library.models import Book, Loan

NEW_YEAR = datetime(2023, 12, 31, 23, 30, tzinfo=timezone.utc)


def titles(books):
    return sorted(book.title for book in books)


class Contrib(TestCase):
    def test_permissions_come_through_a_group(self):
        group = Group.objects.create(name="librarians")
        group.permissions.add(Permission.objects.get(codename="add_book"))
        User.objects.create_user("ana", password="secret").groups.add(group)
        user = authenticate(username="ana", password="secret")
        self.assertEqual(user.get_all_permissions(), {"library.add_book"})

    def test_session(self):
        session = SessionStore()
        session["basket"] = [1, 2]
        session.save()
        SessionStore.clear_expired()
        self.assertEqual(SessionStore(session.session_key)["basket"], [1, 2])


class Queries(TestCase):
    @classmethod
    def setUpTestData(cls):
        cls.roots, cls.bark = Book.objects.bulk_create([
            Book(isbn="1", title="Roots", price=9, tags=["oak", "ash"], added=NEW_YEAR,
                 details={"size": {"pages": 90}}),
            Book(isbn="2", title="Bark", price="3.50", details={"size": {"pages": 300}, "x": None}),
        ])

    def test_bulk_create_skips_conflicts(self):
        books = [Book(isbn=isbn, title="New") for isbn in ("2", "3", "3")]
        Book.objects.bulk_create(books, ignore_conflicts=True)
        self.assertEqual(titles(Book.objects.all()), ["Bark", "New", "Roots"])

    def test_updates(self):
        self.roots.copies, self.bark.copies = 5, 6
        Book.objects.bulk_update([self.roots, self.bark], ["copies"])
        Book.objects.update(copies=F("copies") * 2)
        book, created = Book.objects.update_or_create(isbn="2", defaults={"title": "Cork"})
        self.assertEqual((book.copies, created), (12, False))
        with self.assertRaises(IntegrityError), transaction.atomic():
            Book.objects.update(copies=-1)

    def test_lookups(self):
        for lookup in (
            Q(title__istartswith="ro"), Q(title__regex="^R.+s$"), Q(tags__contains=["oak"]),
            Q(tags__overlap=["ash", "elm"]), Q(tags__len=2), Q(tags__0="oak"),
            Q(details__size__pages__lt=100), Q(details__contains={"size": {"pages": 90}}),
            ~Q(details__has_key="x"), Q(added__year=2024), Q(added__week_day=2),
            Q(added__date="2024-01-01"), Q(added__lt=F("added") + timedelta(days=1)),
        ):
            with self.subTest(lookup):
                self.assertEqual(titles(Book.objects.filter(lookup)), ["Roots"])

    def test_aggregates(self):
        totals = Book.objects.aggregate(
            mean=Avg("price"), dear=Count("id", filter=Q(price__gt=5)),
            isbns=ArrayAgg("isbn", ordering="-isbn"),
            all=StringAgg("title", "+", ordering="title", output_field=TextField()),
        )
        self.assertEqual(
            totals, {"mean": Decimal("6.25"), "dear": 1, "isbns": ["2", "1"], "all": "Bark+Roots"}
        )
        book = Book.objects.annotate(
            rank=Window(Rank(), order_by=F("price").asc()), month=TruncMonth("added"),
            lent=Exists(Loan.objects.filter(book=OuterRef("pk"))),
        ).order_by("details__size__pages").first()
        self.assertEqual((book.rank, book.month.month, book.lent), (2, 1, False))

    def test_loans_cannot_overlap(self):
        Loan.objects.create(book=self.roots, period=(NEW_YEAR, None))
        with self.assertRaisesRegex(IntegrityError, "one_at_a_time"), transaction.atomic():
            Loan.objects.create(book=self.bark, period=(None, NEW_YEAR + timedelta(days=1)))
        self.assertEqual(self.roots.delete()[0], 2)


class Transactions(TransactionTestCase):
    reset_sequences = True

    def test_foreign_key_is_checked_at_commit(self):
        with self.assertRaises(IntegrityError), transaction.atomic():
            Loan.objects.create(book_id=7, period=(NEW_YEAR, None))
            self.assertEqual(Loan.objects.count(), 1)
        self.assertEqual(Loan.objects.count(), 0)

    def test_iterator_uses_a_held_cursor(self):
        Book.objects.bulk_create(Book(isbn=str(number)) for number in range(25))
        ids = [book.id for book in Book.objects.order_by("id").iterator(chunk_size=10)]
        self.assertEqual(ids, list(range(1, 26)))
