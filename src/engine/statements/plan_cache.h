// The queries that any session has bound, for the others to use. It stands behind each session's
// StatementCache, which makes the keys and comes here only after a miss. Thread-safe.
//
// A query counts against the limit until the last session has let go of it, even once it has been
// replaced. So evicting one that a session holds would free nothing, and the others go first, the
// least recently used of them. If that leaves no room, a new query stays private to its session.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/statements/plan_source.h"
#include "parser/ast/names.h"

namespace sw {

class PlanCache {
 public:
  // A query, or else the literals that must be added to the key to find one. Empty for a miss.
  struct Item {
    ast::StatementPtr syntax;
    std::shared_ptr<PlanSource> source;
    std::vector<std::uint32_t> pinned;
  };

  explicit PlanCache(std::size_t limit_bytes) : limit_bytes_(limit_bytes) {}

  // The query may be out of date.
  Item find(std::string_view key);
  // Replaces what the key had, and returns whether there was room. `catalog` must be a published
  // snapshot; it shows up old queries that nobody will ask for again.
  bool add(std::string_view key, Item item, const CatalogSnapshot& catalog);
  // Does nothing unless the key still has that query.
  void forget(std::string_view key, const PlanSource& source);

  std::size_t estimated_bytes() const { return *account_; }

 private:
  struct Entry {
    std::string key;
    Item item;
  };
  using Entries = std::list<Entry>;

  // What is unlinked waits here, to be destroyed outside the mutex.
  struct Removed {
    Entries entries;
    // What that will take off the account.
    std::size_t bytes = 0;
  };

  // These require the mutex.
  void remove(Entries::iterator entry, Removed& removed);
  void remove_some_outdated(const CatalogSnapshot& catalog, Removed& removed);
  bool make_room(std::size_t bytes, Removed& removed);
  void move_to_front(Entries::iterator entry);

  const std::size_t limit_bytes_;
  const MemoryAccount account_ = std::make_shared<std::atomic<std::size_t>>(0);

  std::mutex mutex_;
  // Most recently used first.
  Entries entries_;
  std::unordered_map<std::string_view, Entries::iterator> by_key_;
  // Where the search for outdated entries goes on.
  Entries::iterator sweep_ = entries_.end();
};

}  // namespace sw
