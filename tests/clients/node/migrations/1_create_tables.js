export async function up(knex) {
  await knex.schema.createTable("authors", (table) => {
    table.increments();
    table.string("email", 80).notNullable().unique();
    table.boolean("active").defaultTo(true);
    table.enu("plan", ["free", "paid"]).defaultTo("free");
    table.string("born");
    table.timestamps(true, true);
    table.comment("who writes");
  });
  await knex.schema.createTable("posts", (table) => {
    table.uuid("id").primary().defaultTo(knex.fn.uuid());
    table.integer("author_id").references("authors.id").onDelete("CASCADE").index();
    table.text("title").comment("shown first");
    table.decimal("score", 5, 2).checkPositive();
    table.jsonb("meta");
    table.enu("state", ["draft", "public"], { useNative: true, enumName: "post_state" });
  });
  await knex("authors").insert({ email: "ana@example.com", born: "1980" });
}

export async function down(knex) {
  await knex.schema.dropTable("posts").dropTable("authors").raw("DROP TYPE post_state");
}
