#pragma once

#include "types/value.h"

namespace sw {

// Receives a statement's result. It may throw, which fails the statement.
class RowSink {
 public:
  virtual ~RowSink() = default;

  // One value for each result column. They last only for the call.
  virtual void add_row(Row row) = 0;
};

}  // namespace sw
