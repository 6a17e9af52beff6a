// Draws random statements, each with what it does to the model.
//
// Several writers work at once. Each touches only its own rows, so a transaction's effects can be
// applied to the model when it commits, whatever has committed since it ran them.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <string>

#include "simulation/model.h"

namespace sw::test {

inline constexpr int kWriterCount = 3;

using Effect = std::function<void(Model&)>;

struct ModelledStatement {
  std::string sql;
  Effect effect = [](Model&) {};
  // What COPY reads.
  std::string input;
};

class StatementSource {
 public:
  explicit StatementSource(std::mt19937_64& random) : random_(random) {}

  // Makes an empty database into the one that an empty model describes.
  static std::string set_up();

  // `seen` is what the statement's transaction sees.
  ModelledStatement change_rows(const Model& seen, int writer);
  ModelledStatement change_schema(const Model& seen);
  ModelledStatement create_table(bool is_logged);
  ModelledStatement create_index(const std::string& table, std::size_t kind);
  static std::size_t index_kind_count();

  // These cannot run in a transaction block. The first needs its session to be the only one.
  ModelledStatement clone_or_drop_database(const Model& seen);
  ModelledStatement vacuum(const Model& seen);

 private:
  using TableEffect = std::function<void(TableModel&)>;
  static ModelledStatement on_table(const std::string& table, std::string sql, TableEffect effect);

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  template <typename Container>
  const auto& any_of(const Container& container) {
    return *std::next(container.begin(), below(container.size()));
  }
  std::string new_name(const std::string& prefix) { return prefix + std::to_string(++names_); }
  int own_id(int writer);
  // A run of the writer's ids, with new values.
  std::map<int, RowModel> draw_rows(int writer, int most);

  ModelledStatement transfer(const std::string& table, int writer);
  ModelledStatement upsert(const std::string& table, int writer);
  ModelledStatement copy_in(const std::string& table, const TableModel& seen, int writer);
  ModelledStatement update_range(const std::string& table, int writer);
  ModelledStatement delete_range(const std::string& table, int writer);
  ModelledStatement take_tickets();

  ModelledStatement change_index(const std::string& table, const TableModel& seen);
  ModelledStatement alter_table(const std::string& table, const TableModel& seen);
  ModelledStatement change_roles(const Model& seen);
  ModelledStatement add_enum_label();

  std::mt19937_64& random_;
  int names_ = 0;
};

}  // namespace sw::test
