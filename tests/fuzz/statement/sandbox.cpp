#include "statement/sandbox.h"

#include <chrono>
#include <future>
#include <new>
#include <ranges>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "base/check.h"
#include "engine/integrity_check.h"
#include "engine/session_registry.h"
#include "statement/memory_limit.h"
#include "support/engine/sql_session.h"
#include "support/simulated_file_system.h"
#include "types/utf8.h"

namespace sw::test {
namespace {

constexpr std::int64_t kStatementTimeoutMs = 300;
// A script can turn the statements' timeout off, but not this one.
constexpr std::chrono::seconds kScriptTimeout{5};

// The simulated disk is made of memory, but a real one does not fail for lack of that.
class UnlimitedFile : public File {
 public:
  explicit UnlimitedFile(std::unique_ptr<File> file) : file_(std::move(file)) {}

  std::size_t read(std::uint64_t offset, std::span<char> into) override {
    return file_->read(offset, into);
  }
  void write(std::uint64_t offset, Bytes bytes) override {
    const MemoryLimit limit(MemoryLimit::kLifted);
    file_->write(offset, bytes);
  }
  void sync() override {
    const MemoryLimit limit(MemoryLimit::kLifted);
    file_->sync();
  }
  std::uint64_t size() override { return file_->size(); }
  void truncate(std::uint64_t size) override { file_->truncate(size); }
  void reserve(std::uint64_t offset, std::uint64_t size) override { file_->reserve(offset, size); }

 private:
  std::unique_ptr<File> file_;
};

class UnlimitedFileSystem : public SimulatedFileSystem {
 public:
  std::unique_ptr<File> open(const std::string& path, OpenMode mode) override {
    return std::make_unique<UnlimitedFile>(SimulatedFileSystem::open(path, mode));
  }
  std::unique_ptr<File> open_temporary(const std::string& directory) override {
    return std::make_unique<UnlimitedFile>(SimulatedFileSystem::open_temporary(directory));
  }
};

// Terminates the database's sessions, unless it is destroyed in time.
class Watchdog {
 public:
  explicit Watchdog(SessionRegistry& sessions)
      : thread_([&sessions, finished = finished_.get_future()] {
          if (finished.wait_for(kScriptTimeout) == std::future_status::ready) return;
          for (const SessionActivity& session : sessions.sessions())
            sessions.terminate(session.pid);
        }) {}
  ~Watchdog() { finished_.set_value(); }

 private:
  std::promise<void> finished_;
  std::jthread thread_;
};

Database open_small_database(FileSystem& files) {
  SettingValues settings;
  settings.shared_buffers_bytes = 2 * kMiB;
  settings.max_connections = 4;
  settings.maintenance_work_mem_bytes = kMiB;
  settings.statement_timeout_ms = kStatementTimeoutMs;
  return {files, "db", settings, nullptr, Database::Background::kNone};
}

void require_utf8(std::string_view text, const std::string& statement) {
  try {
    check_utf8(text);
  } catch (const SqlError& error) {
    panic(fmt::format("{}, from: {}", error.what(), statement));
  }
}

void run_statement(SqlSession& session, const std::string& statement) {
  const MemoryLimit limit(MemoryLimit::kImposed);
  // Many types can read this argument.
  const TextRows rows =
      statement.find("$1") != std::string::npos && !statement.starts_with("PREPARE")
          ? session.run_prepared(statement, "1")
          : session.run(statement);
  if (statement.find("COPY") != std::string::npos) return;  // It has other encodings too.
  for (const std::string& text : std::views::join(rows)) require_utf8(text, statement);
}

SqlState try_statement(SqlSession& session, const std::string& statement) {
  try {
    run_statement(session, statement);
    return SqlState::kSuccessfulCompletion;
  } catch (const SqlError& error) {
    // Class XX is for internal errors and for damaged data.
    if (to_string(error.state()).starts_with("XX")) {
      panic(fmt::format("{}, in: {}", error.what(), statement));
    }
    require_utf8(error.what(), statement);
    require_utf8(error.diagnostic().detail, statement);
    return error.state();
  } catch (const std::bad_alloc&) {
    // A client gets 53200 for this and the next, and XX000 for any other.
    return SqlState::kOutOfMemory;
  } catch (const std::length_error&) {
    return SqlState::kOutOfMemory;
  } catch (const std::exception& error) {
    panic(fmt::format("{}, in: {}", error.what(), statement));
  }
}

}  // namespace

Sandbox::Sandbox() : files_(std::make_unique<UnlimitedFileSystem>()) {}

std::vector<SqlState> Sandbox::run(std::span<const std::string> statements) {
  Database database = open_small_database(*files_);
  SqlSession session(database);
  session.run("SELECT setseed(0)");
  const Watchdog watchdog(database.sessions());
  std::vector<SqlState> states;
  for (const std::string& statement : statements) {
    SqlState state = try_statement(session, statement);
    if (state == SqlState::kInFailedSqlTransaction) {
      // Otherwise one bad mutant in a block would waste the rest of the script.
      try_statement(session, "ROLLBACK AND CHAIN");
      state = try_statement(session, statement);
    }
    states.push_back(state);
  }
  return states;
}

void Sandbox::recover_and_check() {
  try {
    Database database = open_small_database(*files_);
    const IntegrityReport report = check_integrity(database);
    if (!report.findings.empty()) panic(report.findings.front());
  } catch (const SqlError& error) {
    panic(error.what());
  }
}

}  // namespace sw::test
