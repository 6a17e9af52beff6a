// Drives a Storage through seeded changes, and keeps a model of what its files should hold.
//
// Each step appends at most one record that matters, and recovery keeps a prefix of the log. So
// after a crash the files must equal the model as it was after some step, no earlier than the last
// that was known to be durable.
#pragma once

#include <map>
#include <random>
#include <vector>

#include "storage/test_storage.h"

namespace sw::test {

class RandomWorkload {
 public:
  RandomWorkload(TestStorage& db, std::uint64_t seed);

  // If it throws, the model is as it was.
  void step();
  void avoid_checkpoints() { takes_checkpoints_ = false; }
  // Call once the log is durable.
  void note_durable();
  // Whether the files hold one of the states that they may. The work goes on from that one.
  bool adopt_recovered_state();

 private:
  // Each file's counters.
  using Model = std::map<FileId, std::vector<std::uint64_t>>;

  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }
  void change_pages(Model& model, DataFile& file);
  void extend(Model& model, DataFile& file);
  void truncate(Model& model, DataFile& file);
  void build_in_bulk(Model& model);
  void drop(Model& model, FileId file);
  Model read_files();

  TestStorage& db_;
  std::mt19937_64 random_;
  bool takes_checkpoints_ = true;
  // From the last that is known to be durable to the present.
  std::vector<Model> states_;
};

}  // namespace sw::test
