// An aggregate function, made for the types of one call by Function::make_aggregate. Immutable:
// each group has a state of its own, which is plain bytes and needs no destructor.
//
// DISTINCT, ORDER BY and FILTER are the caller's business. NULL arguments are the aggregate's.
#pragma once

#include <cstddef>

#include "expr/eval_context.h"

namespace sw {

class Aggregate {
 public:
  virtual ~Aggregate() = default;

  // A multiple of eight. The caller aligns a state to eight bytes, and starts it as all zeros.
  virtual std::size_t state_size() const = 0;

  // Keeps no reference to `args`. Whatever the state cannot hold goes to `memory`, which must live
  // as long as the state does; `context.arena` is for scratch.
  virtual void add(char* state, Row args, Arena& memory, EvalContext& context) const = 0;

  // Leaves the state as it is, so that a window can go on adding. The result may borrow from
  // `context.arena` or, until the next add(), from `memory`.
  virtual Value finish(const char* state, EvalContext& context) const = 0;
};

}  // namespace sw
