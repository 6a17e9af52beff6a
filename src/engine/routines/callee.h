// A routine that has been compiled, for one session and for the types of one kind of call.
#pragma once

#include <cstdint>
#include <memory>

#include "binder/routine/sql_body.h"
#include "catalog/catalog_reads.h"
#include "executor/row_sink.h"

namespace sw {

struct SessionState;

struct Invocation {
  Row arguments;
  // The caller's. Its arena receives the result.
  EvalContext& context;
  // For a function that returns a set. Each row is one value.
  RowSink* rows = nullptr;
  // Only a CALL or a DO with no other statement around it may commit or roll back.
  bool may_end_transaction = false;
};

class Callee {
 public:
  virtual ~Callee() = default;

  // It may be entered again while it runs.
  virtual Value run(const Invocation& invocation) = 0;
  // Whether what it looked up when it was compiled is the same in `catalog`.
  virtual bool suits(const CatalogSnapshot& /*catalog*/) { return true; }
};

using CalleePtr = std::shared_ptr<Callee>;

}  // namespace sw
