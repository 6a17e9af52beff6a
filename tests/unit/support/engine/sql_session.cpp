#include "support/engine/sql_session.h"

#include <utility>

#include "binder/bound_statement.h"

namespace sw::test {

SqlSession::SqlSession(Database& database, const std::string& database_name)
    : session_(database, *this, {.database = database_name}) {}

TextRows SqlSession::run(const std::string& sql, const std::string& input) {
  input_ = input;
  rows_.clear();
  try {
    session_.execute(sql);
  } catch (...) {
    session_.fail();
    throw;
  }
  return std::move(rows_);
}

TextRows SqlSession::run_prepared(const std::string& sql, Bytes argument) {
  input_.reset();
  rows_.clear();
  TextRows rows;
  try {
    session_.prepare("", sql, {});
    const std::vector<std::optional<Bytes>> arguments(
        session_.describe_statement("").parameter_types.size(), argument);
    session_.bind({.arguments = arguments});
    for (bool is_done = false; !is_done;) {
      is_done = session_.run_portal("", 2);
      rows.insert(rows.end(), rows_.begin(), rows_.end());
    }
    session_.sync();
  } catch (...) {
    session_.fail();
    throw;
  }
  return rows;
}

void SqlSession::begin_rows(ResultShape shape) {
  shape_ = shape;
  rows_.clear();
}

void SqlSession::add_row(Row row) {
  std::vector<std::string>& texts = rows_.emplace_back();
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Type& type = *(*shape_.columns)[i].type.type;
    texts.push_back(row[i].is_null() ? "" : to_text(type, row[i], session_.format()));
  }
}

std::optional<Bytes> SqlSession::read() { return std::exchange(input_, std::nullopt); }

}  // namespace sw::test
