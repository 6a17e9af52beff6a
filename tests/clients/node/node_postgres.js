// Uses node-postgres as an application would. It finds the server through PGHOST and PGPORT.
import assert from "node:assert/strict";
import { once } from "node:events";

import pg from "pg";
import Cursor from "pg-cursor";

async function untypedParameters(client) {
  const item = {
    name: "žluť",
    price: "12.50",
    tags: ["a", 'b "c"', null],
    details: { sizes: [1, 2] },
    image: Buffer.from([0, 255]),
    added: new Date("2024-02-29T12:00:00.123Z"),
    sold: false,
  };
  const inserted = await client.query(
    `INSERT INTO items (name, price, tags, details, image, added, sold)
     VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING *`,
    Object.values(item),
  );
  assert.deepEqual(inserted.rows, [{ id: 1, ...item }]);
  const found = await client.query("SELECT id FROM items WHERE id = ANY($1) LIMIT $2", [[1, 2], 5]);
  assert.deepEqual(found.rows, [{ id: 1 }]);
}

async function namedStatements(client) {
  for (const price of [1, 2, 3]) {
    const text = "INSERT INTO items (name, price) VALUES ('item ' || $1, $2)";
    const result = await client.query({ name: "add", text, values: [price, price] });
    assert.deepEqual([result.command, result.rowCount], ["INSERT", 1]);
  }
}

async function severalStatementsAndNone(client) {
  const results = await client.query("SELECT 1 AS a; UPDATE items SET sold = true");
  assert.deepEqual(results.map((result) => result.rowCount), [1, 4]);
  assert.equal((await client.query("")).command, null);
}

async function errorsCarryFields(client) {
  await assert.rejects(client.query("INSERT INTO items (name) VALUES ($1)", ["item 1"]), {
    code: "23505",
    schema: "public",
    table: "items",
    constraint: "items_name_key",
    detail: "Key (name)=(item 1) already exists.",
  });
  await assert.rejects(client.query("INSERT INTO items DEFAULT VALUES"), {
    code: "23502",
    column: "name",
  });
  await assert.rejects(client.query("SELECT 'ü', nope"), { code: "42703", position: "13" });
}

async function cursorReadsInPieces(client) {
  const cursor = client.query(new Cursor("SELECT id FROM items WHERE id > $1 ORDER BY id", [0]));
  assert.deepEqual(await cursor.read(2), [{ id: 1 }, { id: 2 }]);
  assert.deepEqual(await cursor.read(1), [{ id: 3 }]);
  await cursor.close();
}

async function poolRunsTransactionsTogether(pool) {
  const raisePrice = async () => {
    const client = await pool.connect();
    await client.query("BEGIN");
    const { rows } = await client.query("SELECT price FROM items WHERE id = 2 FOR UPDATE");
    await client.query("UPDATE items SET price = $1 WHERE id = 2", [Number(rows[0].price) + 1]);
    await client.query("COMMIT");
    client.release();
  };
  await Promise.all(Array.from({ length: 20 }, raisePrice));
  assert.equal((await pool.query("SELECT price FROM items WHERE id = 2")).rows[0].price, "21.00");
}

async function notificationArrives(client, pool) {
  await client.query("LISTEN news");
  const arrival = once(client, "notification");
  await pool.query("SELECT pg_notify($1, $2)", ["news", "extra"]);
  const [{ channel, payload }] = await arrival;
  assert.deepEqual([channel, payload], ["news", "extra"]);
}

async function timeoutGivenAtStartUp() {
  const client = new pg.Client({ statement_timeout: 500 });
  await client.connect();
  await assert.rejects(client.query("SELECT pg_sleep(600)"), { code: "57014" });
  await client.end();
}

const pool = new pg.Pool({ max: 5 });
const client = await pool.connect();
await client.query(`CREATE TABLE items (
  id serial PRIMARY KEY, name text NOT NULL UNIQUE, price numeric(6, 2), tags text[], details jsonb,
  image bytea, added timestamptz, sold boolean)`);
await untypedParameters(client);
await namedStatements(client);
await severalStatementsAndNone(client);
await errorsCarryFields(client);
await cursorReadsInPieces(client);
await poolRunsTransactionsTogether(pool);
await notificationArrives(client, pool);
await timeoutGivenAtStartUp();
client.release();
await pool.end();
console.log("done");
