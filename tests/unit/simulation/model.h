// What a simulated data folder should hold, in a form that can also be read back from it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "engine/database.h"

namespace sw::test {

struct RowModel {
  std::int64_t amount = 0;
  // Stands for the text that body_of() makes of it.
  std::uint32_t body = 0;

  bool operator==(const RowModel&) const = default;
};

// Every table has the columns id, amount and body, and generates others from them.
struct TableModel {
  bool is_logged = true;
  std::map<int, RowModel> rows;
  // Those beside the primary key.
  std::set<std::string> indexes;
  bool has_extra_column = false;

  bool operator==(const TableModel&) const = default;
};

struct DatabaseModel {
  std::map<std::string, TableModel> tables;
  // The rows of a table whose primary key comes from a sequence.
  std::int64_t tickets = 0;
  std::set<std::string> enum_labels;

  bool operator==(const DatabaseModel&) const = default;
};

struct Model {
  DatabaseModel main;
  std::map<std::string, DatabaseModel> clones;
  std::set<std::string> roles;

  bool operator==(const Model&) const = default;

  // What a crash makes of it.
  Model without_unlogged_rows() const;
  // The files that a data folder needs for it.
  std::size_t file_count() const;
};

// Of a length that depends on `seed`: some fill several pages, with or without compression.
std::string body_of(std::uint32_t seed);

// Throws std::runtime_error if a body is not one that body_of() makes.
Model read_model(Database& database);
// The first difference, in words.
std::string describe_difference(const Model& expected, const Model& found);

}  // namespace sw::test
