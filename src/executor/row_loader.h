// Inserts rows that come from outside a query, as COPY FROM's do: it fills in defaults, and
// gives the rows to a RowModifier in batches. Not thread-safe.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "executor/execution_context.h"

namespace sw {

struct Relation;

class RowLoader {
 public:
  // A query's values are in their domains already, even if a constraint has been added NOT VALID.
  enum class Source : std::uint8_t { kInput, kQuery };

  // `columns` are those that add() supplies. The table must be locked, and outlive the loader. It
  // may be a view that has an INSTEAD OF INSERT trigger. Fires the BEFORE statement triggers.
  RowLoader(const Relation& table, std::span<const ColumnNo> columns, Source source,
            const ExecutionContext& context);
  ~RowLoader();

  // One value for each of the columns, of its type and within its modifier. They are copied. A
  // violation of NOT NULL or a check is thrown at once, and any other by this or a later call.
  // `line` says where the row came from.
  void add(Row values, std::uint64_t line = 0);
  // Writes what is pending, checks foreign keys, fires the AFTER triggers, and returns the number
  // of rows that no trigger skipped.
  std::uint64_t finish();
  // After a throw: the line of the row that an index refused, if one did.
  std::optional<std::uint64_t> refused_line() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace sw
