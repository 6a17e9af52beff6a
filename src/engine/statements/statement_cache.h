// Remembers the statements that a session has parsed, so that it need not parse, bind or plan them
// again. Each session has its own, so a hit touches no shared memory.
//
// A text without parameters is found by its shape, with the literals lifted out. Where the binder
// could not turn a literal into a parameter (ORDER BY 1, say), that literal is pinned: the shape's
// entry then only says which are, and their spelling is part of a second key.
//
// Every key includes the settings that plans depend on, and a change to the catalog empties the
// cache. A hit must still be revalidated, which takes its locks. The least recently used entries go
// when the estimate of their memory passes a limit.
#pragma once

#include <list>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/ids.h"
#include "parser/literal_lifter.h"

namespace sw {

class PreparedStatement;

class StatementCache {
 public:
  using Statement = std::shared_ptr<PreparedStatement>;

  static constexpr std::size_t kMaxTextBytes = 16 * 1024;
  static constexpr std::size_t kBudgetBytes = 4 * 1024 * 1024;

  // Precedes each look-up, and holds for the additions that follow it.
  void enter(std::uint64_t catalog_version, std::string_view settings_key);

  // These return null for a miss.
  Statement find_lifted(const LiteralLifter& text);
  Statement find_exact(std::string_view text, std::span<const Oid> parameter_types);

  // `pinned` are positions among the literals.
  void add_lifted(const LiteralLifter& text, const std::vector<std::uint32_t>& pinned,
                  Statement statement);
  void add_exact(std::string_view text, std::span<const Oid> parameter_types, Statement statement);

  void clear();

 private:
  struct Entry {
    std::string key;
    // One or the other.
    Statement statement;
    std::vector<std::uint32_t> pinned;
    std::size_t estimated_bytes = 0;
  };
  using Entries = std::list<Entry>;

  void make_lifted_key(const LiteralLifter& text);
  void make_exact_key(std::string_view text, std::span<const Oid> parameter_types);
  void append_pinned(const LiteralLifter& text, const std::vector<std::uint32_t>& pinned);
  // These use the key that was last made.
  const Entry* find();
  void put(Statement statement, std::vector<std::uint32_t> pinned);
  void erase(Entries::iterator entry);

  std::uint64_t catalog_version_ = 0;
  // Starts with the settings' key, and is reused so that a look-up allocates nothing.
  std::string key_;
  std::size_t settings_key_size_ = 0;

  // Most recently used first.
  Entries entries_;
  std::unordered_map<std::string_view, Entries::iterator> by_key_;
  std::size_t estimated_bytes_ = 0;
};

}  // namespace sw
