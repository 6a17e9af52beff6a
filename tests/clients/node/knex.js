// Migrates a schema up with Knex, queries it, and migrates it down again.
import assert from "node:assert/strict";

import connect from "knex";

async function describesColumns(knex) {
  assert.ok(await knex.schema.hasColumn("posts", "headline"));
  const authors = await knex("authors").columnInfo();
  assert.deepEqual(authors.email, {
    type: "character varying",
    maxLength: 80,
    nullable: false,
    defaultValue: null,
  });
  assert.deepEqual([authors.born.type, authors.active.defaultValue], ["integer", "true"]);
  assert.equal((await knex("posts").columnInfo("state")).type, "USER-DEFINED");
}

async function writesAndQueries(knex) {
  const authors = await knex("authors")
    .insert([{ email: "ana@example.com", plan: "paid" }, { email: "ben@example.com" }])
    .onConflict("email")
    .merge(["plan"])
    .returning(["born", "plan"]);
  assert.deepEqual(authors, [{ born: 1980, plan: "paid" }, { born: 0, plan: "free" }]);

  await knex("posts").insert([
    { author_id: 1, headline: "One", score: 1.5, state: "public", meta: { tags: ["a"] } },
    { author_id: 1, headline: "Two", score: 2, state: "draft", meta: { tags: ["b"] } },
  ]);
  const totals = await knex("authors")
    .join("posts", "posts.author_id", "authors.id")
    .whereJsonSupersetOf("meta", { tags: ["a"] })
    .orWhereILike("headline", "t%")
    .groupBy("email")
    .select("email")
    .sum("score");
  assert.deepEqual(totals, [{ email: "ana@example.com", sum: "3.50" }]);
  assert.deepEqual(await knex("posts").orderBy("state").pluck("headline"), ["Two", "One"]);
  assert.equal((await knex("active_authors")).length, 2);
}

async function failedTransactionLeavesNothing(knex) {
  const attempt = knex.transaction(async (transaction) => {
    await transaction.schema.createTable("drafts", (table) => table.increments());
    await transaction("authors").update({ plan: "gold" });
  });
  await assert.rejects(attempt, { code: "23514" });
  assert.ok(!(await knex.schema.hasTable("drafts")));
}

const knex = connect({ client: "pg", connection: {} });
assert.deepEqual(await knex.migrate.latest(), [1, ["1_create_tables.js", "2_reshape.js"]]);
assert.equal(await knex.migrate.currentVersion(), "2");
await describesColumns(knex);
await writesAndQueries(knex);
await failedTransactionLeavesNothing(knex);
await knex.migrate.rollback();
assert.equal(await knex.migrate.currentVersion(), "none");
assert.ok(!(await knex.schema.hasTable("authors")));
await knex.destroy();
console.log("done");
