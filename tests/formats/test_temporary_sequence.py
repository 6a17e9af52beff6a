"""What is stored never depends on a temporary sequence."""


def test_a_default_goes_with_its_sequence_in_a_crash(sapwood):
    add = "INSERT INTO {} DEFAULT VALUES RETURNING *"
    with sapwood.connect() as connection:
        connection.execute("""
            CREATE TEMP TABLE draft (id serial);
            CREATE TABLE copied (LIKE draft INCLUDING DEFAULTS, own serial);
            ALTER TABLE copied ALTER id DROP NOT NULL;
            CREATE UNLOGGED TABLE added (kept int DEFAULT 7);
            ALTER TABLE added ADD id int DEFAULT 100 + nextval('draft_id_seq')""")
        assert connection.execute(add.format("added")).fetchall() == [(7, 101)]
        sapwood.kill()
        connection.close()
    sapwood.start()
    with sapwood.connect() as connection:
        assert connection.execute(add.format("copied")).fetchall() == [(None, 1)]
        assert connection.execute(add.format("added")).fetchall() == [(7, None)]
