// A whole database on a simulated disk, under a seeded workload whose outcome a model predicts.
//
// The writers take turns on one thread, and also cut in at the injection points of index builds,
// cleanup and checkpoints. Without background threads a seed therefore replays exactly.
#pragma once

#include <memory>
#include <optional>
#include <random>
#include <vector>

#include "base/injection.h"
#include "simulation/writer.h"

namespace sw::test {

class Simulation : private InjectionHandler {
 public:
  static constexpr const char* kDirectory = "db";

  // Creates the folder, and leaves it open. The seed also chooses the settings.
  explicit Simulation(std::uint64_t seed,
                      Database::Background background = Database::Background::kNone);
  ~Simulation() override;

  SimulatedFileSystem& files() { return circumstances_.files; }
  Database& database() { return *database_; }
  std::uint64_t draw(std::uint64_t limit) { return random_() % limit; }
  // Lets statements fail with this SQLSTATE, in place of any given before.
  void tolerate(const std::string& sql_state) { circumstances_.tolerated_state = sql_state; }

  // Recovers, and then compares the data with the model, checks every heap and index, and looks for
  // files that were left behind. Throws if anything is wrong.
  void open_and_verify();
  // Recovers, and closes again.
  void open_briefly();
  // As if the process were killed: the disk keeps what it has been given, synced or not.
  void kill();
  void shut_down();
  // Commits what is open, and compares the data with the model.
  void verify_while_open();

  // One random action.
  void step();
  // Each kind of statement and of maintenance, at least once.
  void tour();

 private:
  void open(Database::Background background);
  void connect_writers();
  void reach(std::string_view point) override;

  void continue_block(Writer& writer);
  void change_rows(Writer& writer);
  void change_schema(Writer& writer);
  void clone_or_drop_database();
  void clean_up();
  void commit_others(const Writer* writer);

  std::mt19937_64 random_;
  const Database::Background background_;
  SettingValues settings_;
  Circumstances circumstances_;
  StatementSource statements_{random_};
  std::optional<Database> database_;
  std::vector<std::unique_ptr<Writer>> writers_;
  bool is_cutting_in_ = false;
};

}  // namespace sw::test
