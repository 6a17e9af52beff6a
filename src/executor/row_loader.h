// Inserts rows that come from outside a query, as COPY FROM's do: it fills in defaults and
// generated columns, enforces every constraint, and writes in batches. Not thread-safe.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "executor/execution_context.h"

namespace sw {

struct TableEntry;

class RowLoader {
 public:
  // `columns` are those that add() supplies. The table must be locked, and outlive the loader.
  RowLoader(const TableEntry& table, std::span<const ColumnNo> columns,
            const ExecutionContext& context);
  ~RowLoader();

  // One value for each of the columns, of its type and within its modifier. They are copied. A
  // violation of NOT NULL or a check is thrown at once, and any other by this or a later call.
  void add(Row values);
  // Writes what is pending, checks foreign keys, and returns the number of rows.
  std::uint64_t finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace sw
