#include "simulation/simulation.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>

#include "base/scope_exit.h"
#include "catalog/catalog.h"
#include "engine/integrity_check.h"
#include "storage/storage.h"
#include "table/table_store.h"

namespace sw::test {
namespace {

// At these the thread holds no latch, so another session can run.
constexpr std::array<std::string_view, 13> kPointsToCutIn{
    "build.attached",
    "build.scan.before_page",
    "build.scanned",
    "build.loaded",
    "build.opened",
    "build.catch_up.before_fetch",
    "build.caught_up",
    "bulk_writer.before_logging",
    "cleanup.collected",
    "cleanup.swept_indexes",
    "checkpoint.redo_point_fixed",
    "checkpoint.pages_written",
    "checkpoint.before_control_file",
};

}  // namespace

Simulation::Simulation(std::uint64_t seed, Database::Background background)
    : random_(seed), background_(background) {
  circumstances_.is_traced = std::getenv("SAPWOOD_TRACE") != nullptr;
  settings_.shared_buffers_bytes = static_cast<std::int64_t>((24 << draw(3)) * kPageBytes);
  settings_.max_wal_size_bytes = 512 * kKiB;
  settings_.max_connections = 2 * kWriterCount;
  settings_.maintenance_work_mem_bytes = draw(2) == 0 ? 64 * kKiB : kMiB;
  settings_.max_parallel_maintenance_workers = 0;
  settings_.index_build_snapshot_interval_ms = draw(4) == 0 ? 0 : -1;
  settings_.upsert_method = static_cast<UpsertMethod>(draw(3));

  open(background_);
  connect_writers();
  writers_.front()->run({StatementSource::set_up()});
  writers_.front()->run(statements_.create_table(/*is_logged=*/true));
  set_current(this);
}

Simulation::~Simulation() { set_current(nullptr); }

void Simulation::open(Database::Background background) {
  if (circumstances_.is_traced) fmt::print("open\n");
  database_.emplace(files(), kDirectory, settings_, nullptr, background);
  // A start that the power cut has overtaken proves nothing about the disk.
  if (database_->storage().crashed() && !files().is_power_cut()) {
    circumstances_.ledger.note_unlogged_rows_lost();
  }
}

void Simulation::connect_writers() {
  while (writers_.size() < kWriterCount) {
    const auto number = static_cast<int>(writers_.size());
    writers_.push_back(std::make_unique<Writer>(*database_, circumstances_, number));
  }
}

void Simulation::open_and_verify() {
  open(Database::Background::kNone);
  const Model found = read_model(*database_);
  circumstances_.ledger.adopt(found);
  if (const IntegrityReport report = check_integrity(*database_); !report.findings.empty()) {
    throw std::runtime_error(report.findings.front());
  }
  if (const std::size_t count = files().list("db/data").size(); count != found.file_count()) {
    throw std::runtime_error(fmt::format("{} data files, not {}", count, found.file_count()));
  }
  if (background_ != Database::Background::kNone) {
    kill();
    open(background_);
    circumstances_.ledger.note_unlogged_rows_lost();
  }
  connect_writers();
}

void Simulation::open_briefly() {
  open(background_);
  kill();
}

void Simulation::kill() {
  writers_.clear();
  database_.reset();
}

void Simulation::shut_down() {
  if (circumstances_.is_traced) fmt::print("shut down\n");
  writers_.clear();
  const ScopeExit close([this] { kill(); });
  database_->shut_down();
  if (!files().is_power_cut()) circumstances_.ledger.note_all_durable();
}

void Simulation::verify_while_open() {
  commit_others(nullptr);
  const Model found = read_model(*database_);
  if (const Model& expected = circumstances_.ledger.latest(); found != expected) {
    throw std::runtime_error(describe_difference(expected, found));
  }
}

void Simulation::step() {
  Writer& writer = *writers_[draw(kWriterCount)];
  if (writer.is_in_block()) return continue_block(writer);
  const std::uint64_t choice = draw(100);
  if (choice < 45) return change_rows(writer);
  if (choice < 65) return writer.begin(/*is_synchronous=*/draw(4) != 0);
  if (choice < 85) return change_schema(writer);
  if (choice < 89) return clean_up();
  if (choice < 90) return clone_or_drop_database();
  writer.run(choice < 95 ? statements_.vacuum(writer.seen()) : ModelledStatement{"CHECKPOINT"});
}

void Simulation::continue_block(Writer& writer) {
  const std::uint64_t choice = draw(100);
  if (choice < 50) return change_rows(writer);
  if (choice < 58) return change_schema(writer);
  if (choice < 76 && writer.has_savepoint()) return writer.roll_back_to_savepoint();
  if (choice < 76) return writer.set_savepoint();
  if (choice < 84) return writer.roll_back();
  writer.commit();
}

void Simulation::tour() {
  Writer& writer = *writers_.front();
  const std::string table = writer.seen().main.tables.begin()->first;
  for (int i = 0; i < 8; ++i) change_rows(writer);
  writer.run({"CHECKPOINT"});
  for (std::size_t kind = 0; kind < StatementSource::index_kind_count(); ++kind) {
    writer.run(statements_.create_index(table, kind));
  }
  for (int i = 0; i < 12; ++i) step();
  clone_or_drop_database();
  clean_up();
  writer.run({"CHECKPOINT"});
}

void Simulation::change_rows(Writer& writer) {
  writer.run(statements_.change_rows(writer.seen(), writer.number()));
}

void Simulation::change_schema(Writer& writer) {
  // An open transaction would make most of these time out, or could change what they refer to.
  commit_others(&writer);
  writer.run(statements_.change_schema(writer.seen()));
}

void Simulation::clone_or_drop_database() {
  commit_others(nullptr);
  writers_.resize(1);
  Writer& writer = *writers_.front();
  writer.run(statements_.clone_or_drop_database(writer.seen()));
  connect_writers();
}

void Simulation::clean_up() {
  if (background_ != Database::Background::kNone) return;
  if (circumstances_.is_traced) fmt::print("clean up\n");
  try {
    database_->catalog().tables().clean_everything();
  } catch (const SqlError& error) {
    if (to_string(error.state()) != circumstances_.tolerated_state) throw;
  }
}

void Simulation::commit_others(const Writer* writer) {
  for (const std::unique_ptr<Writer>& other : writers_) {
    if (other.get() != writer && other->is_in_block()) other->commit();
  }
}

void Simulation::reach(std::string_view point) {
  if (is_cutting_in_ || writers_.empty()) return;
  if (std::ranges::find(kPointsToCutIn, point) == kPointsToCutIn.end() || draw(3) != 0) return;
  Writer& writer = *writers_[draw(writers_.size())];
  if (writer.is_running()) return;

  is_cutting_in_ = true;
  const ScopeExit done([this] { is_cutting_in_ = false; });
  if (circumstances_.is_traced) fmt::print("at {}\n", point);
  if (draw(8) == 0 && !point.starts_with("checkpoint")) {
    writer.run({"CHECKPOINT"});
  } else {
    change_rows(writer);
  }
}

}  // namespace sw::test
