"""SQLAlchemy, over psycopg2."""

from datetime import datetime, timezone
from decimal import Decimal

import pytest
import sqlalchemy as sa
from sqlalchemy import orm
from sqlalchemy.dialects import postgresql

from harness.servers import HOST

Base = orm.declarative_base()


class Author(Base):
    __tablename__ = "authors"
    __table_args__ = (
        sa.Index("live_email", "email", unique=True, postgresql_where=sa.text("NOT retired")),
        {"comment": "who writes"},
    )
    id = sa.Column(sa.Integer, primary_key=True)
    email = sa.Column(sa.String(80), nullable=False)
    retired = sa.Column(sa.Boolean, nullable=False, server_default=sa.false())
    visits = sa.Column(sa.Integer, server_default="0")
    books = orm.relationship("Book", back_populates="author", cascade="all, delete-orphan")


class Book(Base):
    __tablename__ = "books"
    id = sa.Column(sa.BigInteger, sa.Identity(), primary_key=True)
    author_id = sa.Column(sa.ForeignKey("authors.id"), index=True)
    title = sa.Column(sa.Text, unique=True)
    state = sa.Column(sa.Enum("draft", "printed", name="book_state"), default="draft")
    price = sa.Column(sa.Numeric(6, 2), sa.CheckConstraint("price >= 0"))
    tags = sa.Column(postgresql.ARRAY(sa.Text))
    details = sa.Column(postgresql.JSONB)
    added = sa.Column(sa.DateTime(timezone=True), server_default=sa.func.now())
    author = orm.relationship(Author, back_populates="books")


def engine_for(server):
    url = f"postgresql+psycopg2://postgres@{HOST}:{server.port}/postgres"
    return sa.create_engine(url, future=True, poolclass=sa.pool.NullPool)


@pytest.fixture
def session(server):
    engine = engine_for(server)
    Base.metadata.create_all(engine)
    with orm.Session(engine) as session:
        session.add(Author(email="ana@example.com", books=[
            Book(title="Roots", price=Decimal("9.50"), tags=["oak"], details={"pages": 90}),
            Book(title="Bark", price=3, state="printed", tags=[], details={"pages": 300}),
        ]))
        session.commit()
        yield session
    Base.metadata.drop_all(engine)
    assert sa.inspect(engine).get_table_names() == []


def test_orm_queries(session):
    def titles(*conditions):
        return session.scalars(sa.select(Book.title).where(*conditions).order_by(Book.state)).all()

    assert titles() == ["Roots", "Bark"]
    assert titles(Book.tags.any("oak"), Book.title.ilike("r%")) == ["Roots"]
    assert titles(Book.details["pages"].as_integer() > 100, Book.author.has()) == ["Bark"]
    assert titles(Book.added > datetime.max.replace(tzinfo=timezone.utc)) == []
    for loading in (orm.joinedload, orm.selectinload, orm.subqueryload):
        session.expire_all()
        author = session.query(Author).options(loading(Author.books)).limit(1).one()
        assert sum(book.price for book in author.books) == Decimal("12.50")


def test_orm_writes(session):
    with pytest.raises(sa.exc.IntegrityError, match="books_title_key"), session.begin_nested():
        session.add(Book(title="Roots"))
    book = session.query(Book).order_by(Book.id).with_for_update(skip_locked=True).first()
    book.price = Book.price * 2
    session.commit()
    assert book.price == 19
    session.delete(book.author)
    session.commit()
    assert session.query(Book).count() == 0


def test_upsert_infers_a_partial_index(session):
    insert = postgresql.insert(Author).values([
        {"email": "ana@example.com", "visits": 2}, {"email": "ben@example.com", "visits": 5},
    ])
    upsert = insert.on_conflict_do_update(
        index_elements=[Author.email], index_where=~Author.retired,
        set_={"visits": Author.visits + insert.excluded.visits},
    ).returning(Author.visits)
    assert session.scalars(upsert).all() == [2, 5]
    assert session.scalars(upsert).all() == [4, 10]
    ignored = postgresql.insert(Book).values(title="Bark").on_conflict_do_nothing("books_title_key")
    assert session.execute(ignored).rowcount == 0


def reflect(server):
    inspector = sa.inspect(engine_for(server))
    facts = [inspector.get_schema_names(), inspector.get_enums("*")]
    for schema in ("public", "shop"):
        facts.append(sorted(inspector.get_sequence_names(schema)))
        relations = inspector.get_table_names(schema) + inspector.get_view_names(schema)
        for relation in sorted(relations):
            for aspect in (
                "columns", "pk_constraint", "foreign_keys", "indexes", "unique_constraints",
                "check_constraints", "table_comment",
            ):
                found = getattr(inspector, f"get_{aspect}")(relation, schema)
                # Only columns come in a defined order.
                if isinstance(found, list) and aspect != "columns":
                    found.sort(key=lambda each: each["name"])
                facts.append((relation, aspect, found))
    return [repr(fact) for fact in facts]


# It warns of what it cannot represent, such as an index on an expression.
@pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")
def test_reflects_what_it_does_on_postgres(sapwood, postgres, create_shop):
    for server in (sapwood, postgres):
        create_shop(server)
    assert reflect(sapwood) == reflect(postgres)
