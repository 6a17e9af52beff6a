#include "simulation/statement_source.h"

#include <array>
#include <vector>

#include <fmt/format.h>

namespace sw::test {
namespace {

constexpr int kIdsPerWriter = 80;
constexpr std::size_t kMostTables = 3;
constexpr std::size_t kMostIndexes = 3;

// Most of these stay as they are when the amount changes a little, so the update can be HOT.
constexpr const char* kColumns = R"(
  id int PRIMARY KEY, amount bigint NOT NULL, body text NOT NULL,
  title text GENERATED ALWAYS AS (left(body, 16)) STORED,
  tags int[] GENERATED ALWAYS AS (ARRAY[id % 7, (amount / 100)::int]) STORED,
  doc jsonb GENERATED ALWAYS AS (('{"band": ' || (amount / 100)::text || '}')::jsonb) STORED,
  span int8range GENERATED ALWAYS AS (int8range(amount / 100, amount / 100 + id + 1)) STORED)";

// Long keys give a tree several levels, even over a few rows.
constexpr std::array kIndexKinds{
    "INDEX {} ON {} (amount)",
    "INDEX {} ON {} (left(body, 400), id)",
    "INDEX {} ON {} ((id % 3)) INCLUDE (title) WHERE amount > 0",
    "UNIQUE INDEX {} ON {} (id DESC, title)",
    "INDEX {} ON {} USING hash (body)",
    "INDEX {} ON {} USING gin (tags)",
    "INDEX {} ON {} USING gin (title gin_trgm_ops)",
    "INDEX {} ON {} USING gin (doc)",
    "INDEX {} ON {} USING gin (doc jsonb_path_ops)",
    "INDEX {} ON {} USING gist (span, left(body, 400))",
    "INDEX {} ON {} USING gist (point(id, amount))",
    "INDEX {} ON {} USING brin (amount) WITH (pages_per_range = 2)",
};

// A range of one writer's ids.
struct IdRange {
  int first;
  int last;

  std::string condition() const {
    return fmt::format("id BETWEEN {} AND {} AND id % {} = {}", first, last, kWriterCount,
                       first % kWriterCount);
  }
  bool contains(int id) const {
    return id >= first && id <= last && id % kWriterCount == first % kWriterCount;
  }
};

}  // namespace

std::string StatementSource::set_up() {
  return "CREATE TABLE tickets (id bigserial PRIMARY KEY); CREATE TYPE mood AS ENUM ('calm')";
}

std::size_t StatementSource::index_kind_count() { return kIndexKinds.size(); }

ModelledStatement StatementSource::on_table(const std::string& table, std::string sql,
                                            TableEffect effect) {
  return {std::move(sql), [table, effect = std::move(effect)](Model& model) {
            effect(model.main.tables.at(table));
          }};
}

int StatementSource::own_id(int writer) { return below(kIdsPerWriter) * kWriterCount + writer; }

std::map<int, RowModel> StatementSource::draw_rows(int writer, int most) {
  std::map<int, RowModel> rows;
  for (int id = own_id(writer), left = 1 + below(most); left > 0; --left, id += kWriterCount) {
    rows[id] = {below(1000), static_cast<std::uint32_t>(below(1'000'000))};
  }
  return rows;
}

ModelledStatement StatementSource::change_rows(const Model& seen, int writer) {
  if (seen.main.tables.empty()) return take_tickets();
  const auto& [table, contents] = any_of(seen.main.tables);
  const int choice = below(12);
  if (choice < 3) return transfer(table, writer);
  if (choice < 6) return upsert(table, writer);
  if (choice < 8) return copy_in(table, contents, writer);
  if (choice < 9) return update_range(table, writer);
  if (choice < 11) return delete_range(table, writer);
  return take_tickets();
}

ModelledStatement StatementSource::transfer(const std::string& table, int writer) {
  const int from = own_id(writer);
  const int to = own_id(writer);
  const int sum = below(20);
  return on_table(table,
                  fmt::format("UPDATE {0} SET amount = amount - {3} WHERE id = {1};"
                              "UPDATE {0} SET amount = amount + {3} WHERE id = {2}",
                              table, from, to, sum),
                  [=](TableModel& model) {
                    if (model.rows.contains(from)) model.rows[from].amount -= sum;
                    if (model.rows.contains(to)) model.rows[to].amount += sum;
                  });
}

ModelledStatement StatementSource::upsert(const std::string& table, int writer) {
  const std::map<int, RowModel> rows = draw_rows(writer, 4);
  std::vector<std::string> values;
  for (const auto& [id, row] : rows) {
    values.push_back(fmt::format("({}, {}, '{}')", id, row.amount, body_of(row.body)));
  }
  return on_table(table,
                  fmt::format("INSERT INTO {0} (id, amount, body) VALUES {1} ON CONFLICT (id) DO "
                              "UPDATE SET amount = {0}.amount + excluded.amount, "
                              "body = excluded.body",
                              table, fmt::join(values, ", ")),
                  [rows](TableModel& model) {
                    for (const auto& [id, row] : rows) {
                      model.rows[id] = {model.rows[id].amount + row.amount, row.body};
                    }
                  });
}

ModelledStatement StatementSource::copy_in(const std::string& table, const TableModel& seen,
                                           int writer) {
  std::map<int, RowModel> rows = draw_rows(writer, 40);
  std::erase_if(rows, [&](const auto& row) { return seen.rows.contains(row.first); });
  ModelledStatement copy =
      on_table(table, fmt::format("COPY {} (id, amount, body) FROM STDIN", table),
               [rows](TableModel& model) { model.rows.insert(rows.begin(), rows.end()); });
  for (const auto& [id, row] : rows) {
    copy.input += fmt::format("{}\t{}\t{}\n", id, row.amount, body_of(row.body));
  }
  return copy;
}

ModelledStatement StatementSource::update_range(const std::string& table, int writer) {
  const int first = own_id(writer);
  const IdRange range{first, first + below(kIdsPerWriter)};
  const int sum = below(2) == 0 ? 1 : 150;
  return on_table(
      table,
      fmt::format("UPDATE {} SET amount = amount + {} WHERE {}", table, sum, range.condition()),
      [=](TableModel& model) {
        for (auto& [id, row] : model.rows) row.amount += range.contains(id) ? sum : 0;
      });
}

ModelledStatement StatementSource::delete_range(const std::string& table, int writer) {
  // Now and then all of them, so that whole pages empty.
  const int first = own_id(writer);
  const IdRange range =
      below(4) == 0 ? IdRange{writer, INT16_MAX} : IdRange{first, first + below(kIdsPerWriter)};
  return on_table(table, fmt::format("DELETE FROM {} WHERE {}", table, range.condition()),
                  [=](TableModel& model) {
                    std::erase_if(model.rows,
                                  [&](const auto& row) { return range.contains(row.first); });
                  });
}

// A sequence that gives a value twice violates the primary key.
ModelledStatement StatementSource::take_tickets() {
  const int count = 1 + below(20);
  return {fmt::format("INSERT INTO tickets SELECT FROM generate_series(1, {})", count),
          [count](Model& model) { model.main.tickets += count; }};
}

ModelledStatement StatementSource::change_schema(const Model& seen) {
  const std::map<std::string, TableModel>& tables = seen.main.tables;
  if (below(kMostTables * tables.size() + 1) == 0 && tables.size() < kMostTables) {
    return create_table(below(5) != 0);
  }
  const auto& [table, contents] = any_of(tables);
  const int choice = below(14);
  if (choice < 7) return change_index(table, contents);
  if (choice < 12) return alter_table(table, contents);
  return choice < 13 ? change_roles(seen) : add_enum_label();
}

ModelledStatement StatementSource::create_table(bool is_logged) {
  const std::string table = new_name("t");
  return {fmt::format("CREATE {} TABLE {} ({})", is_logged ? "" : "UNLOGGED", table, kColumns),
          [=](Model& model) { model.main.tables[table].is_logged = is_logged; }};
}

ModelledStatement StatementSource::create_index(const std::string& table, std::size_t kind) {
  const std::string index = new_name(table + "_i");
  return on_table(table, "CREATE " + fmt::format(fmt::runtime(kIndexKinds.at(kind)), index, table),
                  [index](TableModel& model) { model.indexes.insert(index); });
}

ModelledStatement StatementSource::change_index(const std::string& table, const TableModel& seen) {
  if (static_cast<std::size_t>(below(kMostIndexes)) >= seen.indexes.size()) {
    return create_index(table, below(kIndexKinds.size()));
  }
  const std::string index = any_of(seen.indexes);
  switch (below(4)) {
    case 0:
      return {"REINDEX INDEX " + index};
    case 1:
      return {"REINDEX INDEX " + table + "_pkey"};
    default:
      return on_table(table, "DROP INDEX " + index,
                      [index](TableModel& model) { model.indexes.erase(index); });
  }
}

ModelledStatement StatementSource::alter_table(const std::string& table, const TableModel& seen) {
  const std::string alter = "ALTER TABLE " + table;
  switch (below(6)) {
    case 0:
      return {"DROP TABLE " + table, [table](Model& model) { model.main.tables.erase(table); }};
    case 1:
      return on_table(table, "TRUNCATE " + table, [](TableModel& model) { model.rows.clear(); });
    case 2: {
      const bool is_logged = !seen.is_logged || below(2) == 0;
      return on_table(table, alter + (is_logged ? " SET LOGGED" : " SET UNLOGGED"),
                      [=](TableModel& model) { model.is_logged = is_logged; });
    }
    case 3:
      return {"ANALYZE " + table};
    default:
      if (seen.has_extra_column && below(2) == 0) {
        return {alter + " ALTER spare TYPE bigint USING spare + 1"};
      }
      return on_table(table,
                      alter + (seen.has_extra_column ? " DROP spare" : " ADD spare int DEFAULT 7"),
                      [](TableModel& model) { model.has_extra_column = !model.has_extra_column; });
  }
}

ModelledStatement StatementSource::change_roles(const Model& seen) {
  if (seen.roles.size() < 2) {
    const std::string role = new_name("role");
    return {"CREATE ROLE " + role, [role](Model& model) { model.roles.insert(role); }};
  }
  const std::string role = any_of(seen.roles);
  return {"DROP ROLE " + role, [role](Model& model) { model.roles.erase(role); }};
}

ModelledStatement StatementSource::add_enum_label() {
  const std::string label = new_name("e");
  return {fmt::format("ALTER TYPE mood ADD VALUE '{}' BEFORE 'calm'", label),
          [label](Model& model) { model.main.enum_labels.insert(label); }};
}

ModelledStatement StatementSource::clone_or_drop_database(const Model& seen) {
  if (seen.clones.empty()) {
    const std::string name = new_name("clone");
    return {fmt::format("CREATE DATABASE {} TEMPLATE postgres", name),
            [name](Model& model) { model.clones[name] = model.main; }};
  }
  const std::string name = seen.clones.begin()->first;
  return {"DROP DATABASE " + name, [name](Model& model) { model.clones.erase(name); }};
}

ModelledStatement StatementSource::vacuum(const Model& seen) {
  return {"VACUUM " + (seen.main.tables.empty() ? "tickets" : any_of(seen.main.tables).first)};
}

}  // namespace sw::test
