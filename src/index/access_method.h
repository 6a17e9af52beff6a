// A kind of index. Adding one takes a folder and a line in access_method.cpp.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "index/index.h"
#include "storage/data_file.h"

namespace sw {

class RedoRegistry;
class Storage;

struct LoadOptions {
  Persistence persistence = Persistence::kLogged;
  // The number of threads that call add(), and the most that finish() may use.
  std::size_t workers = 1;
  // For all workers together; the rest spills.
  std::size_t memory_bytes = 0;
  const Interrupt* interrupt = nullptr;
};

// Is shown each group of two or more equal keys that a unique index is loaded with, except keys
// that their NULLs make distinct. Throws to fail the build. May be called from several threads.
using DuplicateCheck = FunctionRef<void(Row key, std::span<const Tid> roots)>;

// Builds a new index file outside the WAL and the pool. Destroyed early, it leaves nothing behind.
class IndexLoader {
 public:
  virtual ~IndexLoader() = default;

  // Each worker passes its own number, and its TIDs in ascending order.
  virtual void add(std::size_t worker, Row values, Tid root) = 0;
  // Now and then add() stops to sort, which is slow. Called between heap pages, this sorts in its
  // stead, and first calls `before_sorting`.
  virtual void make_room(std::size_t worker, FunctionRef<void()> before_sorting) = 0;
  // Sorts, writes, syncs and logs the file.
  virtual std::shared_ptr<DataFile> finish(DuplicateCheck check_duplicates) = 0;
};

class AccessMethod {
 public:
  struct Traits {
    // As in USING.
    std::string_view name;
    bool can_be_unique = false;
    bool returns_order = false;
    bool returns_values = false;
    // Describes ranges of pages rather than rows, so its columns do not prevent HOT updates.
    bool summarizes = false;
  };

  virtual ~AccessMethod() = default;

  virtual const Traits& traits() const = 0;
  // Throws what PostgreSQL would for a type, an operator class or an option that does not fit.
  virtual void validate(const IndexShape& shape) const = 0;
  // Whether a cursor may be given such a ScanKey on this column. `strategy` is for kOperator.
  // A method that does not return order needs at least one key.
  virtual bool can_search(const IndexColumn& column, ScanKey::Op op,
                          SearchStrategy strategy) const = 0;
  // Whether a cursor may be given a kOperator key with an argument of this type.
  virtual bool can_apply(const IndexColumn& column, SearchStrategy strategy,
                         const Type& /*argument*/) const {
    return can_search(column, ScanKey::Op::kOperator, strategy);
  }
  // For a method that returns values: false if it keeps only a summary of this column's.
  virtual bool can_return(const IndexColumn& /*column*/) const { return true; }
  // Whether a cursor can return its matches in order of `column <-> argument`.
  virtual bool can_order_by_distance(const IndexColumn& /*column*/,
                                     const Type& /*argument*/) const {
    return false;
  }

  virtual std::unique_ptr<IndexLoader> start_load(Storage& storage, std::string name,
                                                  const IndexShape& shape,
                                                  const LoadOptions& options) const = 0;
  // Reads no page unless the file has none, as an unlogged one after a crash; that it makes into
  // an empty index.
  virtual std::unique_ptr<Index> open(Storage& storage, std::shared_ptr<DataFile> file,
                                      std::string name, const IndexShape& shape) const = 0;
};

// Null if there is none.
const AccessMethod* find_access_method(std::string_view name);

void register_index_redo(RedoRegistry& registry);

}  // namespace sw
