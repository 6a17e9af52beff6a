// Runs statements and backslash commands from a LineSource, and prints what they return.
//
// It drives an engine session itself, because the embedded API has no use for notices, command tags
// or COPY.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sapwood/database.h>

#include "cli/interrupt_key.h"
#include "cli/progress_bar.h"
#include "cli/shell/line_source.h"
#include "cli/shell/result_printer.h"
#include "cli/shell/script_splitter.h"
#include "commands/copy/copy_stream.h"
#include "engine/session.h"

namespace sw {

struct ShellOptions {
  SessionOptions session;
  OutputFormat format = OutputFormat::kAligned;
  // Errors name it, with the line. Empty for none.
  std::string script_name;
};

// Throws 22023 unless it is "aligned", "csv" or "json".
OutputFormat output_format_named(std::string_view name);

class Shell : private Client, private CopyStream {
 public:
  Shell(sapwood::Database& database, LineSource& input, ShellOptions options);

  // Returns at the end of the input or at \q, or with false at a script's first error.
  bool run();

 private:
  void begin_rows(ResultShape shape) override;
  void add_row(Row row) override;
  void complete(std::string_view tag) override;
  void notice(Severity severity, const Diagnostic& diagnostic) override;
  CopyStream* copy_stream() override { return this; }
  void hang_up() override {}
  bool takes_notifications() const override { return false; }

  void begin_input(bool is_binary, std::size_t column_count) override;
  std::optional<Bytes> read() override;
  void begin_output(bool is_binary, std::size_t column_count) override;
  void write(Bytes row) override;
  void end_output() override {}

  // If it throws, the present session goes on.
  void connect(const SessionOptions& options);
  void warn_of_open_transaction() const;
  LineSource::Outcome read_line(const std::string& prompt);
  std::string prompt() const;
  std::string place() const;
  // Returns whether it succeeded.
  bool run_piece(const ScriptPiece& piece);
  void run_command(std::string_view command);
  void run_sql(std::string_view sql);

  sapwood::Database& database_;
  LineSource& input_;
  ShellOptions options_;
  std::unique_ptr<Session> session_;
  std::optional<InterruptKey> interrupt_key_;
  ProgressBar progress_;

  ScriptSplitter splitter_;
  std::string line_;
  std::size_t line_number_ = 0;
  std::size_t statement_line_ = 0;
  TransactionStatus status_ = TransactionStatus::kIdle;
  bool is_timing_ = false;
  bool is_quitting_ = false;

  // Of the running statement.
  bool is_in_statement_ = false;
  const std::vector<ResultColumn>* columns_ = nullptr;
  std::unique_ptr<ResultPrinter> printer_;
  std::vector<PrintedCell> cells_;
  std::string tag_;
  bool is_copying_in_ = false;
  bool is_copying_out_ = false;
};

}  // namespace sw
