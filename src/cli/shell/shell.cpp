#include "cli/shell/shell.h"

#include <chrono>
#include <cstdio>
#include <utility>

#include "api/internals.h"
#include "catalog/identifier_list.h"
#include "cli/build_watcher.h"
#include "cli/output.h"
#include "cli/shell/describe.h"
#include "cli/shell/diagnostics.h"
#include "engine/session_state.h"
#include "server/failure.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr std::chrono::milliseconds kShellProgressInterval(100);

constexpr std::string_view kShellHelp =
    R"(End a statement with a semicolon. Ctrl-C cancels it.
  \d                         list tables, views and sequences
  \d NAME                    describe one
  \dt, \di                   list tables; list indexes
  \c NAME                    connect to another database
  \format aligned|csv|json   choose how results are printed
  \timing [on|off]           show how long each statement takes
  \q                         quit, as Ctrl-D does
)";

// As in psql, the name keeps its case, and may be quoted.
std::string database_named_by(std::string_view argument) {
  const auto quoted = argument.starts_with('"') ? split_identifiers(argument, ',') : std::nullopt;
  return quoted && quoted->size() == 1 ? quoted->front() : std::string(argument);
}

}  // namespace

OutputFormat output_format_named(std::string_view name) {
  if (name == "aligned") return OutputFormat::kAligned;
  if (name == "csv") return OutputFormat::kCsv;
  if (name == "json") return OutputFormat::kJson;
  throw SqlError(SqlState::kInvalidParameterValue, fmt::format("unknown format \"{}\"", name))
      .hint("The formats are aligned, csv and json.");
}

Shell::Shell(sapwood::Database& database, LineSource& input, ShellOptions options)
    : database_(database), input_(input), options_(std::move(options)) {
  connect(options_.session);
}

bool Shell::run() {
  const bool is_script = !input_.is_interactive();
  while (!is_quitting_) {
    std::optional<ScriptPiece> piece = splitter_.next();
    if (!piece) {
      const LineSource::Outcome outcome = read_line(prompt());
      if (outcome == LineSource::Outcome::kLine) {
        splitter_.add_line(line_, line_number_);
        continue;
      }
      // A script's last statement needs no semicolon, but one that a person abandons is not run.
      piece = splitter_.take_rest();
      is_quitting_ = outcome == LineSource::Outcome::kEnd;
      if (!piece || !is_script) continue;
    }
    input_.remember(piece->text);
    if (!run_piece(*piece) && is_script) return false;
  }

  warn_of_open_transaction();
  return true;
}

void Shell::connect(const SessionOptions& options) {
  Client& client = *this;
  auto session = std::make_unique<Session>(sapwood::Internals::engine(database_), client, options);
  warn_of_open_transaction();
  interrupt_key_.emplace(&session->state().interrupt);
  session_ = std::move(session);
  options_.session = options;
}

void Shell::warn_of_open_transaction() const {
  if (status_ == TransactionStatus::kIdle) return;
  print_diagnostic("", Severity::kWarning,
                   {.message = "the open transaction was rolled back",
                    .hint = "End it with COMMIT to keep its changes."},
                   "");
}

LineSource::Outcome Shell::read_line(const std::string& prompt) {
  if (input_.is_interactive()) std::fflush(stdout);
  const LineSource::Outcome outcome = input_.read(prompt, line_);
  ++line_number_;
  if (input_.is_interactive()) InterruptKey::forget();
  InterruptKey::check();
  return outcome;
}

std::string Shell::prompt() const {
  std::string prompt = splitter_.is_within_statement() ? "sapwood-" : "sapwood=";
  if (status_ == TransactionStatus::kInBlock) prompt += '*';
  if (status_ == TransactionStatus::kFailed) prompt += '!';
  return prompt + "> ";
}

std::string Shell::place() const {
  if (options_.script_name.empty()) return "";
  return fmt::format("{}:{}: ", options_.script_name, statement_line_);
}

bool Shell::run_piece(const ScriptPiece& piece) {
  statement_line_ = piece.line;
  try {
    InterruptKey::check();
    check_utf8(piece.text);
    if (piece.text.starts_with('\\')) {
      run_command(piece.text);
    } else {
      run_sql(piece.text);
    }
    flush_output();
    status_ = session_->go_idle();
    return true;
  } catch (const std::exception& error) {
    progress_.clear();
    print_diagnostic(place(), Severity::kError, diagnose(error), session_->error_source());
    // A mistyped command never reached the session, and so leaves its transaction alone.
    if (std::exchange(is_in_statement_, false)) session_->fail();
    status_ = session_->go_idle();
    is_quitting_ = is_quitting_ || session_->interrupt().is_terminated();
  }
  // The rest of its rows must not be taken for statements.
  while (input_.is_interactive() && is_copying_in_ &&
         read_line(">> ") == LineSource::Outcome::kLine) {
    is_copying_in_ = trim_spaces(line_) != "\\.";
  }
  is_copying_in_ = false;
  return false;
}

void Shell::run_command(std::string_view command) {
  if (command.ends_with(';')) command.remove_suffix(1);
  const std::string_view name = take_while(command, [](char c) { return !is_space(c); });
  const std::string_view argument = trim_spaces(command);
  const bool is_bare = argument.empty();

  if (name == "\\q") {
    is_quitting_ = true;
  } else if (name == "\\?") {
    write_output(kShellHelp);
  } else if (name == "\\d" && !is_bare) {
    for (const std::string& sql : describe_relation_sql(argument)) run_sql(sql);
  } else if (name == "\\d") {
    run_sql(list_relations_sql("rvS"));
  } else if ((name == "\\dt" || name == "\\di") && is_bare) {
    run_sql(list_relations_sql(name == "\\dt" ? "r" : "i"));
  } else if ((name == "\\c" || name == "\\connect") && !is_bare) {
    connect({.database = database_named_by(argument)});
  } else if (name == "\\format") {
    options_.format = output_format_named(argument);
  } else if (name == "\\timing" && (is_bare || argument == "on" || argument == "off")) {
    is_timing_ = is_bare ? !is_timing_ : argument == "on";
    fmt::print(stderr, "Timing is {}.\n", is_timing_ ? "on" : "off");
  } else if (name == "\\restrict" || name == "\\unrestrict") {
    // pg_dump writes these to bar psql's commands that reach outside the database. We have none.
  } else {
    throw SqlError(SqlState::kSyntaxError, fmt::format("invalid command {}{}", name, command))
        .hint("\\? lists the commands.");
  }
}

void Shell::run_sql(std::string_view sql) {
  printer_.reset();
  is_copying_out_ = false;
  const auto start = std::chrono::steady_clock::now();
  {
    std::optional<BuildWatcher> watcher;
    if (progress_.is_visible()) {
      const sapwood::Options login{{"database", options_.session.database}};
      watcher.emplace(database_, login, kShellProgressInterval, [this](const BuildReading& build) {
        progress_.show(build.phase, build.pages_done, build.pages_total);
      });
    }
    is_in_statement_ = true;
    session_->execute(sql);
    is_in_statement_ = false;
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  progress_.clear();

  if (printer_ != nullptr) {
    printer_->finish();
  } else if (options_.format == OutputFormat::kAligned && !is_copying_out_) {
    write_output(tag_ + '\n');
  }
  if (is_timing_) {
    flush_output();
    fmt::print(stderr, "Time: {:.3f} ms\n", time.count());
  }
}

void Shell::begin_rows(ResultShape shape) {
  columns_ = shape.columns;
  switch (options_.format) {
    case OutputFormat::kAligned:
      printer_ = make_aligned_printer(*columns_);
      break;
    case OutputFormat::kCsv:
      printer_ = make_csv_printer(*columns_);
      break;
    case OutputFormat::kJson:
      printer_ = make_json_printer(*columns_);
      break;
  }
}

void Shell::add_row(Row row) {
  cells_.assign(row.size(), std::nullopt);
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (!row[i].is_null())
      cells_[i] = to_text(*(*columns_)[i].type.type, row[i], session_->format());
  }
  printer_->add_row(cells_);
}

void Shell::complete(std::string_view tag) { tag_ = tag; }

void Shell::notice(Severity severity, const Diagnostic& diagnostic) {
  progress_.clear();
  print_diagnostic(place(), severity, diagnostic, "");
}

void Shell::begin_input(bool is_binary, std::size_t /*column_count*/) {
  if (is_binary) throw unsupported("binary COPY FROM in this shell");
  is_copying_in_ = true;
  if (input_.is_interactive()) write_output("Enter the rows, and then \\. on a line by itself.\n");
}

std::optional<Bytes> Shell::read() {
  if (!is_copying_in_) return std::nullopt;
  const LineSource::Outcome outcome = read_line(">> ");
  is_copying_in_ = outcome == LineSource::Outcome::kLine && trim_spaces(line_) != "\\.";
  if (outcome == LineSource::Outcome::kInterrupted) {
    throw SqlError(SqlState::kQueryCanceled, "COPY was canceled");
  }
  return is_copying_in_ ? std::optional<Bytes>(line_) : std::nullopt;
}

void Shell::begin_output(bool /*is_binary*/, std::size_t /*column_count*/) {
  is_copying_out_ = true;
}

void Shell::write(Bytes row) { write_output(row); }

}  // namespace sw
