// A tree, and a std::set that should hold the same entries.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "index/index_fixture.h"
#include "index/tree/cursor.h"
#include "index/tree/tree.h"

namespace sw::test {

using Entry = std::pair<std::string, Tid>;
using Entries = std::vector<Entry>;

// Four bytes that order as the number does, with filler before and after.
std::string tree_key(std::uint32_t number, std::size_t before = 0, std::size_t after = 0);

Entries drain(tree::Cursor& cursor);

class TreeFixture : public StorageFixture {
 protected:
  TreeFixture() { open_tree(storage_->create_file(Persistence::kLogged)); }

  void open_tree(std::shared_ptr<DataFile> file);
  // Makes everything so far durable in the log.
  void flush_log();
  void crash_and_recover(std::uint64_t seed);

  void insert(const std::string& key, Tid tid);
  // Runs cleanup for the entries that `is_doomed` picks.
  void remove_if(FunctionRef<bool(const Entry&)> is_doomed);

  Entries scan(Bytes low, Bytes high, bool backward = false);
  Entries scan_all() { return scan({}, tree::key_after_all()); }
  IndexStatistics check();
  void expect_matches_model();

  tree::TreeOptions options_;
  std::unique_ptr<tree::Tree> tree_;
  std::set<Entry> model_;
};

}  // namespace sw::test
