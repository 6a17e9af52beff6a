-- What format 1 could hold and an upgrade must see to. Each paragraph is sent on its own.

-- Its regular expressions knew only ASCII, so "Zoë" has the key "Zo" and is not in people_letters.
CREATE TABLE people (id int PRIMARY KEY, name text, age int);
INSERT INTO people VALUES (1, 'Zoë', 30), (2, 'Łukasz', 40), (3, E'Jos\té', 50), (4, 'Ann', NULL);
INSERT INTO people SELECT n, 'Müller ' || n, n FROM generate_series(5, 200) n;
CREATE INDEX people_printable ON people (regexp_replace(name, '[^[:print:]]', '', 'g'));
CREATE INDEX people_letters ON people (id) WHERE name ~ '^[[:alpha:]]+$';
CREATE INDEX people_adults ON people ((age + 1)) WHERE age >= 18 AND name IS NOT NULL;

-- Once these letters count as printable, the first index has duplicates and the second divides by 0.
CREATE TABLE marks (id int PRIMARY KEY, mark text);
INSERT INTO marks VALUES (1, 'é'), (2, 'ü');
CREATE UNIQUE INDEX marks_unique ON marks (regexp_replace(mark, '[[:print:]]', '', 'g'));
CREATE INDEX marks_ratio ON marks ((1 / length(regexp_replace(mark, '[[:print:]]', '', 'g'))));

-- Addresses in rows, in statistics and in the value for older rows, and what would make more.
CREATE TABLE records AS
SELECT n AS id, ARRAY[ROW(n, 'a'::text)] AS pairs, 'note ' || n AS note FROM generate_series(1, 20) n;
ALTER TABLE records ADD more record[] DEFAULT ARRAY[ROW(1, 2)];
CREATE VIEW records_shown AS SELECT id, pairs FROM records;
ANALYZE records;
CREATE TABLE guarded AS SELECT id, pairs FROM records;
ALTER TABLE guarded ADD CHECK (pairs::text <> '');
CREATE UNIQUE INDEX guarded_pairs ON guarded (pairs);

-- Indexes that can no longer be created.
CREATE TABLE spans (id int, span text, tags int[]);
INSERT INTO spans SELECT n, n || ' days', ARRAY[n] FROM generate_series(1, 20) n;
CREATE UNIQUE INDEX spans_row ON spans ((ROW(id, span)));
CREATE INDEX spans_interval ON spans ((span::interval));
CREATE INDEX spans_tags ON spans (id) WHERE tags::text <> '{}';
ALTER TABLE spans ADD length interval GENERATED ALWAYS AS (span::interval) STORED;

CREATE DATABASE other;

CHECKPOINT;

-- The rest is only in the log, and the server is killed while this session still has its sequence.
INSERT INTO people VALUES (201, 'Åsa', 20);
CREATE TEMP SEQUENCE tickets;
CREATE TABLE queue (ticket bigint DEFAULT nextval('tickets'), place serial);
