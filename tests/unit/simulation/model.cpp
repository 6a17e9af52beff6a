#include "simulation/model.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "storage/data_folder.h"
#include "support/engine/sql_session.h"

namespace sw::test {
namespace {

// Its rows, its large values and its primary key.
constexpr std::size_t kFilesPerTable = 3;
constexpr std::size_t kNoiseBytes = 32'000;

const std::string& noise() {
  static const std::string letters = [] {
    std::string text(kNoiseBytes, ' ');
    std::uint32_t state = 1;
    for (char& letter : text) {
      state = state * 1'664'525 + 1'013'904'223;
      letter = static_cast<char>('a' + (state >> 24) % 26);
    }
    return text;
  }();
  return letters;
}

std::set<std::string> read_names(SqlSession& session, const std::string& query) {
  std::set<std::string> names;
  for (const std::vector<std::string>& row : session.run(query)) names.insert(row[0]);
  return names;
}

void read_rows(SqlSession& session, const std::string& name, TableModel& table) {
  for (const auto& row : session.run("SELECT id, amount, body FROM " + name)) {
    const auto body = static_cast<std::uint32_t>(std::stoul(row[2]));
    if (row[2] != body_of(body)) {
      throw std::runtime_error(fmt::format("row {} of {} has a garbled body", row[0], name));
    }
    if (!table.rows.emplace(std::stoi(row[0]), RowModel{std::stoll(row[1]), body}).second) {
      throw std::runtime_error(fmt::format("{} has row {} twice", name, row[0]));
    }
  }
}

DatabaseModel read_database(Database& database, const std::string& name) {
  SqlSession session(database, name);
  DatabaseModel model;
  // The index i7 of the table t3 is called t3_i7.
  for (const auto& row :
       session.run("SELECT relname, relkind, relpersistence, relnatts FROM pg_class "
                   "WHERE relname ~ '^t[0-9]+(_i[0-9]+)?$'")) {
    TableModel& table = model.tables[row[0].substr(0, row[0].find('_'))];
    if (row[1] == "i") {
      table.indexes.insert(row[0]);
    } else {
      table.is_logged = row[2] == "p";
      read_rows(session, row[0], table);
    }
  }
  for (const std::string& table :
       read_names(session, "SELECT attrelid::regclass FROM pg_attribute WHERE attname = 'spare'")) {
    model.tables[table].has_extra_column = true;
  }
  model.tickets = std::stoll(session.value_of("SELECT count(*) FROM tickets"));
  model.enum_labels = read_names(session, "SELECT enumlabel FROM pg_enum WHERE enumlabel ~ '^e'");
  return model;
}

void add_lines(const std::string& name, const DatabaseModel& database,
               std::set<std::string>& lines) {
  lines.insert(fmt::format("{}: {} tickets", name, database.tickets));
  lines.insert(fmt::format("{}: labels {}", name, fmt::join(database.enum_labels, " ")));
  for (const auto& [table_name, table] : database.tables) {
    lines.insert(fmt::format("{}.{}: logged {}, extra column {}, indexes {}", name, table_name,
                             table.is_logged, table.has_extra_column,
                             fmt::join(table.indexes, " ")));
    for (const auto& [id, row] : table.rows) {
      lines.insert(
          fmt::format("{}.{}: row ({}, {}, {})", name, table_name, id, row.amount, row.body));
    }
  }
}

std::set<std::string> lines_of(const Model& model) {
  std::set<std::string> lines{fmt::format("roles {}", fmt::join(model.roles, " "))};
  add_lines("postgres", model.main, lines);
  for (const auto& [name, clone] : model.clones) add_lines(name, clone, lines);
  return lines;
}

std::string first_line_only_in(const std::set<std::string>& these,
                               const std::set<std::string>& others) {
  const auto found =
      std::ranges::find_if(these, [&](const std::string& line) { return !others.contains(line); });
  return found == these.end() ? "nothing" : *found;
}

}  // namespace

Model Model::without_unlogged_rows() const {
  const auto empty_unlogged = [](DatabaseModel& database) {
    for (auto& [name, table] : database.tables) {
      if (!table.is_logged) table.rows.clear();
    }
  };
  Model result = *this;
  empty_unlogged(result.main);
  for (auto& [name, clone] : result.clones) empty_unlogged(clone);
  return result;
}

std::size_t Model::file_count() const {
  const auto files_of = [](const DatabaseModel& database) {
    std::size_t count = kFilesPerTable;
    for (const auto& [name, table] : database.tables) {
      count += kFilesPerTable + table.indexes.size();
    }
    return count;
  };
  std::size_t count = kRootFileIds.size() + files_of(main);
  for (const auto& [name, clone] : clones) count += files_of(clone);
  return count;
}

std::string body_of(std::uint32_t seed) {
  const std::string head = fmt::format("{} ", seed);
  const std::size_t start = seed % (kNoiseBytes / 2);
  switch (seed % 64) {
    case 1:
      return head + noise().substr(start, kNoiseBytes / 2);
    case 2:
      return head + std::string(kNoiseBytes / 2, 'z');
    default:
      return head + noise().substr(start, seed % 400);
  }
}

Model read_model(Database& database) {
  SqlSession session(database);
  Model model{.main = read_database(database, "postgres")};
  for (const std::string& name :
       read_names(session, "SELECT datname FROM pg_database WHERE datname ~ '^clone'")) {
    model.clones[name] = read_database(database, name);
  }
  model.roles = read_names(session, "SELECT rolname FROM pg_roles WHERE rolname ~ '^role'");
  return model;
}

std::string describe_difference(const Model& expected, const Model& found) {
  const std::set<std::string> expected_lines = lines_of(expected);
  const std::set<std::string> found_lines = lines_of(found);
  return fmt::format("missing: {}; unexpected: {}", first_line_only_in(expected_lines, found_lines),
                     first_line_only_in(found_lines, expected_lines));
}

}  // namespace sw::test
