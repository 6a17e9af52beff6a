-- Views, which format 1 kept as text. PostgreSQL runs this too, to say what they must give.

CREATE SCHEMA shop;
CREATE TYPE shop.size AS ENUM ('small', 'large');
CREATE SEQUENCE shop.tickets START 40;
CREATE TABLE shop.items (id int PRIMARY KEY, gone int, name text DEFAULT 'none', size shop.size);
CREATE TABLE shop.sales (id int REFERENCES shop.items, price numeric(6, 2), sold date);
INSERT INTO shop.items VALUES (1, 0, 'cup', 'small'), (2, 0, 'vat', 'large'), (3, 0, 'lid', NULL);
INSERT INTO shop.sales VALUES (1, 2.5, '2024-01-05'), (1, 3, '2024-02-01'), (2, 90, '2024-02-03');
ALTER TABLE shop.items DROP gone;

SET search_path = shop;
CREATE VIEW everything AS SELECT * FROM items;
CREATE VIEW public.joined AS SELECT * FROM items NATURAL LEFT JOIN sales;
CREATE VIEW grouped AS
SELECT i.*, sum(price) FROM items i JOIN sales USING (id) GROUP BY i.id HAVING count(*) > 0;
CREATE VIEW by_position (label) AS SELECT b FROM items AS x (a, b) ORDER BY 1 LIMIT 2;
CREATE VIEW large AS SELECT name, size > 'small'::size AS is_large FROM everything;
CREATE VIEW ranked AS
WITH RECURSIVE n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 2)
SELECT i, price, rank() OVER (PARTITION BY i ORDER BY price) FROM n, sales
WHERE sold >= '2024-02-01' AND EXISTS (SELECT FROM items WHERE items.id = sales.id)
UNION SELECT x, NULL, 0 FROM unnest(ARRAY[7]) x;
CREATE VIEW whole AS SELECT to_jsonb(s) FROM sales s;
CREATE VIEW ticket AS SELECT nextval('shop.tickets');
CREATE VIEW described AS SELECT attname::text FROM pg_attribute
WHERE attrelid = 'shop.sales'::regclass AND attnum > 0;

-- An older view comes to read a newer one.
CREATE VIEW older AS SELECT 0 AS id;
CREATE VIEW newer AS SELECT id FROM everything WHERE name <> 'lid';
CREATE OR REPLACE VIEW older AS SELECT id * 10 AS id FROM newer;

-- The texts no longer say what the views read.
ALTER TABLE items ADD price int DEFAULT 1;
ALTER TABLE items RENAME name TO title;
ALTER TABLE items RENAME TO goods;
ALTER VIEW everything RENAME TO catalogue;
ALTER SCHEMA shop RENAME TO store;
ALTER SCHEMA store RENAME TO shop;
RESET search_path;
