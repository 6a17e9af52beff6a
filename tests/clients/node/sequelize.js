// findOrCreate makes a temporary PL/pgSQL function for each call, and an ENUM column a DO block.
import assert from "node:assert/strict";

import { DataTypes, Sequelize, UniqueConstraintError } from "sequelize";

const { PGHOST: host, PGPORT: port, PGUSER: username, PGDATABASE: database } = process.env;
const sequelize = new Sequelize({
  dialect: "postgres",
  host,
  port,
  username,
  database,
  logging: false,
});

const defineTree = (habits) =>
  sequelize.define("tree", {
    name: { type: DataTypes.TEXT, unique: true },
    habit: DataTypes.ENUM(...habits),
    height: DataTypes.INTEGER,
  });

let Tree = defineTree(["deciduous", "evergreen"]);
await sequelize.sync();

const plant = (name, height) =>
  Tree.findOrCreate({ where: { name }, defaults: { habit: "deciduous", height } });

const [oak, isNew] = await plant("oak", 30);
assert.equal(isNew, true);
const [again, isNewAgain] = await plant("oak", 31);
assert.deepEqual([again.id, again.height, isNewAgain], [oak.id, 30, false]);

// Whichever way the race goes, one call creates the row and all of them find it.
const rivals = await Promise.all([1, 2, 3, 4].map((height) => plant("ash", height)));
assert.equal(rivals.filter(([, created]) => created).length, 1);
assert.equal(new Set(rivals.map(([tree]) => tree.id)).size, 1);

await assert.rejects(Tree.create({ name: "oak" }), UniqueConstraintError);

Tree = defineTree(["deciduous", "marcescent", "evergreen"]);
await sequelize.sync();
await Tree.create({ name: "beech", habit: "marcescent" });
await Tree.upsert({ name: "yew", habit: "evergreen" });
const trees = await Tree.findAll({ order: ["habit", "name"] });
assert.deepEqual(
  trees.map((tree) => tree.name),
  ["ash", "oak", "beech", "yew"],
);

const { habit } = await sequelize.getQueryInterface().describeTable("trees");
assert.deepEqual(habit.special.sort(), ["deciduous", "evergreen", "marcescent"]);

await sequelize.sync({ alter: true });
assert.equal(await Tree.count(), 4);

await sequelize.drop({});
await sequelize.close();
console.log("done");
