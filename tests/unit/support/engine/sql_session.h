// A session that takes SQL and gives rows of text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/copy/copy_stream.h"
#include "engine/database.h"
#include "engine/session.h"

namespace sw::test {

// NULL is the empty string.
using TextRows = std::vector<std::vector<std::string>>;

class SqlSession : private Client, private CopyStream {
 public:
  explicit SqlSession(Database& database, const std::string& database_name = "postgres");

  // Returns the rows of the last statement that had any. COPY FROM STDIN reads `input`.
  TextRows run(const std::string& sql, const std::string& input = "");
  // As a driver does: prepares one statement, binds `argument` to each parameter, and fetches the
  // rows two at a time.
  TextRows run_prepared(const std::string& sql, Bytes argument);
  // The first column of the first row.
  std::string value_of(const std::string& sql) { return run(sql).at(0).at(0); }

 private:
  void begin_rows(ResultShape shape) override;
  void add_row(Row row) override;
  void complete(std::string_view /*tag*/) override {}
  void notice(Severity /*severity*/, const Diagnostic& /*diagnostic*/) override {}
  void hang_up() override {}

  CopyStream* copy_stream() override { return this; }
  void begin_input(bool /*is_binary*/, std::size_t /*column_count*/) override {}
  std::optional<Bytes> read() override;
  void begin_output(bool /*is_binary*/, std::size_t /*column_count*/) override {}
  void write(Bytes row) override { rows_.push_back({std::string(row)}); }
  void end_output() override {}

  ResultShape shape_;
  TextRows rows_;
  std::optional<Bytes> input_;
  Session session_;
};

}  // namespace sw::test
