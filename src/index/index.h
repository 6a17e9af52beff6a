// An open index of any access method. Thread-safe.
//
// It maps values (the keys, then the included columns) to the TIDs of HOT chain roots, and knows
// nothing of transactions or of the online build. Latch order: index pages, then heap pages, so a
// callback into the heap may run under a leaf's latch.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "base/function_ref.h"
#include "base/interrupt.h"
#include "index/index_cursor.h"
#include "index/index_shape.h"

namespace sw {

// Where an entry was in its index, at some time.
struct EntryPlace {
  PageNo page = kNoPage;
  std::size_t slot = 0;
};

// What an insert may ask of the heap, and what it is told of its row.
class InsertHints {
 public:
  virtual ~InsertHints() = default;

  // Whether no snapshot can see any version of the row, so that its entries may go. Costs a look
  // at a heap page.
  virtual bool is_dead(Tid root) = 0;

  // The entry is for a new version of a row whose key did not change: a sign of version churn.
  bool key_is_unchanged = false;
  // Moreover the old version has its entry, and so has kept every rival from taking the key.
  bool holds_key = false;
  // A unique insertion sets this to where its key's entries begin. It saves a search if a later one
  // has the same key or one just above. Any value is safe.
  EntryPlace key_place;
};

// Decides a unique insertion while the index holds the first leaf that could contain the key.
// Neither call waits for a transaction; either may throw.
class UniqueJudge {
 public:
  enum class Verdict { kDead, kNoConflict, kConflict };

  virtual ~UniqueJudge() = default;

  // Called for entries with an equal key, until one conflicts. A kDead entry may be removed.
  virtual Verdict inspect(Tid root) = 0;
  // Called if none conflicts, for the TID to insert. It may insert the row itself. An invalid TID
  // inserts nothing, which makes the whole call a conclusive probe.
  virtual Tid admit() = 0;
};

// The root slots that cleanup is about to free.
class DeadTids {
 public:
  virtual ~DeadTids() = default;
  virtual bool contains(Tid root) const = 0;
};

// Exact figures, from reading every page.
struct IndexStatistics {
  std::uint64_t pages = 0;
  std::uint64_t free_pages = 0;
  std::uint64_t leaf_pages = 0;
  std::uint64_t leaf_bytes_used = 0;
  // One for each pair of key and TID.
  std::uint64_t entries = 0;
  std::uint64_t posting_lists = 0;
  std::uint64_t dead_entries = 0;
  int levels = 0;
};

class Index {
 public:
  virtual ~Index() = default;

  // Throws 54000 if the values are too large. A summarizing index is also given HOT updates.
  virtual void insert(Row values, Tid root, InsertHints& hints) = 0;
  // For unique indexes; returns false on a conflict. No entry is inspected if the key has a NULL
  // and NULLs are distinct. Whatever is wrong with the values is thrown before admit().
  virtual bool insert_unique(Row values, UniqueJudge& judge, InsertHints& hints);

  virtual std::unique_ptr<IndexCursor> open_cursor(const CursorOptions& options) = 0;

  // Removes every entry for the dead roots that was there when the call began, and recycles the
  // pages that this empties. Runs beside writers and readers, but not beside itself.
  virtual void remove(const DeadTids& dead, const Interrupt& interrupt) = 0;

  // Verifies the structure, online. Throws XX002.
  virtual IndexStatistics check(FunctionRef<bool(Tid)> is_dead, const Interrupt& interrupt) = 0;
  // Whether a scan for these values would find `root`. For checking against the heap.
  virtual bool contains(Row values, Tid root) = 0;

  // ALTER INDEX ... SET and RENAME. They affect later changes and errors only.
  virtual void configure(std::string name, const IndexOptions& options) = 0;
};

}  // namespace sw
