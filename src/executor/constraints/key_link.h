// A foreign key with both of its tables, and lists of its values that await some work.
//
// The referencing table is the child and the referenced one the parent. A key is always held in the
// parent's types.
#pragma once

#include <string>
#include <vector>

#include "catalog/entries/table_entry.h"
#include "executor/execution_context.h"
#include "sort/record_store.h"

namespace sw {

// Reads the values of some columns of a row, in other types if need be. Immutable.
class KeyReader {
 public:
  KeyReader(const TableEntry& table, const std::vector<ColumnNo>& columns,
            const std::vector<const Type*>& types);

  // Replaces `key`, which may borrow from the row and from the context's arena.
  void read(Row row, EvalContext& context, std::vector<Value>& key) const;

 private:
  std::vector<CompiledExpr> values_;
};

struct KeyLink {
  // `foreign_key` is one of the child's.
  KeyLink(TablePtr child_table, const ForeignKey& foreign_key, TablePtr parent_table);

  // The same key in the latest catalog, with the child locked in `mode` and the parent against
  // schema changes. Null if it has been dropped, or retyped, which validates it anew.
  std::shared_ptr<const KeyLink> lock(CatalogSession& catalog, LockMode mode) const;

  TablePtr child;
  const ForeignKey& key;
  TablePtr parent;
  std::vector<const Type*> types;
  KeyReader child_reader;
  KeyReader parent_reader;
};

using KeyLinkPtr = std::shared_ptr<const KeyLink>;

// Records of equally many values, which spill past work_mem.
class KeyList {
 public:
  explicit KeyList(const ExecutionContext& context);

  // Skips a record that repeats the last one, as a bulk load's often do.
  void add(Row values);
  void for_each(std::size_t width, FunctionRef<void(Row)> visit) const;

 private:
  RecordStore records_;
  std::string last_;
  std::string packed_;
};

}  // namespace sw
