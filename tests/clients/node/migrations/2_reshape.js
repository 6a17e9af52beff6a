export async function up(knex) {
  await knex.schema.alterTable("authors", (table) => {
    table.integer("born").notNullable().defaultTo(0).alter();
  });
  await knex.schema.alterTable("posts", (table) => {
    table.renameColumn("title", "headline");
    table.index("meta", "posts_meta", "gin");
    table.unique(["author_id", "headline"], { predicate: knex.whereNotNull("headline") });
  });
  await knex.schema.createView("active_authors", (view) => {
    view.as(knex("authors").select("email").where("active", true));
  });
}

export async function down(knex) {
  await knex.schema.dropView("active_authors").alterTable("posts", (table) => {
    table.dropIndex("meta", "posts_meta");
    table.renameColumn("headline", "title");
  });
}
