// Remembers the statements that a session has parsed, so that it need not parse, bind or plan them
// again. Each session has its own, so a hit takes no lock and writes no shared memory. A miss tries
// the PlanCache, which holds the queries of all sessions under the same keys.
//
// A text without parameters is found by its shape, with the literals lifted out. Where the binder
// could not turn a literal into a parameter (ORDER BY 1, say), that literal is pinned: the shape's
// entry then only says which are, and their spelling is part of a second key.
//
// Every key starts with all else that decides what a text means: the database, the temporary
// schema, the role and the settings that plans depend on. The least recently used entries go when
// the estimate of their memory passes a limit, in which a shared query counts only for what the
// session keeps beside it.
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
struct SessionState;

class StatementCache {
 public:
  using Statement = std::shared_ptr<PreparedStatement>;

  static constexpr std::size_t kMaxTextBytes = 16 * 1024;
  static constexpr std::size_t kBudgetBytes = 4 * 1024 * 1024;

  explicit StatementCache(SessionState& session) : session_(session) {}

  // These return a statement that has been revalidated, and so holds its locks; null for a miss.
  Statement find_lifted(std::string_view text, const LiteralLifter& lifted);
  Statement find_exact(std::string_view text, std::span<const Oid> parameter_types);

  // The statement must have just been bound. `pinned` are positions among the literals.
  void add_lifted(const LiteralLifter& lifted, const std::vector<std::uint32_t>& pinned,
                  Statement statement);
  void add_exact(std::string_view text, std::span<const Oid> parameter_types, Statement statement);

  // Also takes its queries out of the PlanCache, so that they will be planned anew.
  void discard();

 private:
  struct Entry {
    std::string key;
    // One or the other.
    Statement statement;
    std::vector<std::uint32_t> pinned;
    std::size_t estimated_bytes = 0;
  };
  using Entries = std::list<Entry>;

  void start_key(char mark);
  void make_lifted_key(const LiteralLifter& lifted);
  void make_exact_key(std::string_view text, std::span<const Oid> parameter_types);
  void append_pinned(const LiteralLifter& lifted, const std::vector<std::uint32_t>& pinned);

  // These use the key that was last made. What they find is valid, or else has pinned literals.
  const Entry* find(std::string_view text);
  const Entry* find_shared(std::string_view text);
  void add(Statement statement, std::vector<std::uint32_t> pinned);
  const Entry& put(Statement statement, std::vector<std::uint32_t> pinned);

  void sweep();
  void discard(Entries::iterator entry);
  void erase(Entries::iterator entry);

  SessionState& session_;
  // Reused, so that a look-up allocates nothing.
  std::string key_;

  // Most recently used first.
  Entries entries_;
  std::unordered_map<std::string_view, Entries::iterator> by_key_;
  std::size_t estimated_bytes_ = 0;

  // The next entry that sweep() will check, and the catalog's version when that pass began.
  Entries::iterator sweep_ = entries_.end();
  std::uint64_t swept_version_ = 0;
};

}  // namespace sw
