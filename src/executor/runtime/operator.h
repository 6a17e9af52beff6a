// The two forms that a plan node takes in the executor: a Step, compiled once and immutable, and
// the Operators that it opens, each for one run or for several in turn.
//
// Operators pass rows in the runtime's frame (see planner/plan_node.h), so nothing is copied on the
// way up. The values that next() sets last until the following call on the same operator.
#pragma once

#include <memory>
#include <utility>

namespace sw {

struct PlanNode;
class Runtime;

class Operator {
 public:
  Operator() = default;
  Operator(const Operator&) = delete;
  Operator& operator=(const Operator&) = delete;
  virtual ~Operator() = default;

  // Precedes the first row. It may come again at any time, with other values in outer columns.
  virtual void restart() = 0;
  // Like restart(), but promises that the outer columns which it reads have not changed.
  virtual void rewind() { restart(); }
  // Returns false at the end, after which it must not be called until a restart.
  virtual bool next() = 0;

  // Ends a run, and returns whether restart() may begin another, under a new snapshot and with new
  // parameters. If so, it and its inputs remember no row, and hold nothing but a little memory.
  // Those that short statements use do this, since opening them costs as much as running them.
  virtual bool park() noexcept { return false; }
};

// The memory is the runtime's, and goes with it.
struct DestroyOperator {
  void operator()(Operator* op) const { op->~Operator(); }
};
using OperatorPtr = std::unique_ptr<Operator, DestroyOperator>;

class Step {
 public:
  virtual ~Step() = default;
  // Callers go through Runtime::open().
  virtual OperatorPtr open(Runtime& runtime) const = 0;

  // Set on the step that gives a node's final rows.
  const PlanNode* node = nullptr;
};

using StepPtr = std::unique_ptr<Step>;

}  // namespace sw
