-- What the folder holds only in its WAL. Each paragraph is sent on its own.

ALTER TYPE size ADD VALUE 'medium' BEFORE 'large';
CREATE ROLE ben;
GRANT INSERT ON shop.loans TO ben;

INSERT INTO shop.items (name, size, price, tags, details, shelf)
SELECT 'new item ' || n, 'medium', n, ARRAY[n % 5], jsonb_build_object('aisle', n), point(n, n)
FROM generate_series(1, 600) n;
UPDATE shop.items SET stock = stock + 1 WHERE id % 10 = 0;
UPDATE shop.items SET manual = (SELECT string_agg(md5(n::text), '') FROM generate_series(7, 400) n)
WHERE id = 3;
DELETE FROM shop.items WHERE id BETWEEN 20 AND 700;
INSERT INTO samples SELECT * FROM samples WHERE an_int2 < 3;

VACUUM shop.items;

SET upsert_method = promise;
INSERT INTO shop.items (id, name) VALUES (4, 'renamed'), (5000, 'upserted')
ON CONFLICT (id) DO UPDATE SET name = excluded.name;

BEGIN;
DELETE FROM shop.items WHERE id < 10;
ROLLBACK;

BEGIN;
UPDATE shop.items SET stock = 0 WHERE id = 6;
SAVEPOINT mark;
DELETE FROM shop.loans;
ROLLBACK TO mark;
COMMIT;

CREATE INDEX items_by_stock ON shop.items (stock);
CREATE TABLE dropped AS SELECT 1;

DROP TABLE dropped;
