// Searches an index with conditions whose arguments are computed anew for each search.
#pragma once

#include <optional>
#include <vector>

#include "executor/runtime/compiler.h"
#include "executor/runtime/runtime.h"
#include "table/table_activity.h"

namespace sw {

// Immutable.
struct CompiledIndexConditions {
  CompiledIndexConditions(Compiler& compiler, const plan::IndexConditions& planned);

  const plan::IndexConditions& conditions;
  // By condition.
  std::vector<std::optional<CompiledExpr>> arguments;
};

class IndexSearch {
 public:
  IndexSearch(const IndexEntry& index, const CursorOptions& options, Runtime& runtime);

  void seek(const CompiledIndexConditions& code) { cursor_->seek(make_keys(code)); }
  void seek_nearest(const CompiledIndexConditions& code, const plan::NearestFirst& order,
                    const CompiledExpr& argument);

  bool next(IndexMatch& match) {
    runtime_.interrupt().check();
    if (!cursor_->next(match)) return false;
    ++tally_.read;
    return true;
  }
  void note_row_fetched() { ++tally_.fetched; }
  IndexCursor& cursor() const { return *cursor_; }

  // As Operator::park().
  bool park() noexcept {
    tally_.publish();
    evaluate_.reset();
    return cursor_->is_small();
  }

 private:
  std::span<const ScanKey> make_keys(const CompiledIndexConditions& code);

  Runtime& runtime_;
  // Its arena holds the keys' arguments.
  Evaluator evaluate_;
  std::span<ScanKey> keys_;
  std::unique_ptr<IndexCursor> cursor_;
  ScanTally tally_;
};

}  // namespace sw
