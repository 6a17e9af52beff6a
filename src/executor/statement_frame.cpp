#include "executor/statement_frame.h"

#include <algorithm>
#include <utility>

#include "base/scope_exit.h"
#include "catalog/catalog_session.h"
#include "txn/transaction.h"

namespace sw {

bool FrameStack::is_writing(Oid relation) const {
  if (std::ranges::count(triggered_, relation) != 0) return true;
  const RelationLock written{relation, LockMode::kRowExclusive};
  return std::ranges::any_of(frames_, [&](const StatementFrame* frame) {
    return std::ranges::count(frame->relations_, written) != 0;
  });
}

bool FrameStack::is_using(Oid relation) const {
  if (std::ranges::count(triggered_, relation) != 0) return true;
  return std::ranges::any_of(frames_, [&](const StatementFrame* frame) {
    return std::ranges::count(frame->relations_, relation, &RelationLock::relation) != 0;
  });
}

StatementFrame::StatementFrame(FrameStack& stack, const FrameOptions& options)
    : stack_(stack),
      snapshot_(stack.catalog_.transaction(), options.model, options.age),
      context_{.snapshot = snapshot_,
               .catalog = stack.catalog_,
               .temp_space = stack.temp_space_,
               .eval = stack.eval_,
               .deferred_checks = &stack.deferred_checks_,
               .frames = &stack} {
  push(options);
}

void StatementFrame::begin(const FrameOptions& options) {
  snapshot_.take_like(options.model, options.age);
  ScopeExit on_failure([this] { snapshot_.release(); });
  push(options);
  on_failure.dismiss();
}

void StatementFrame::push(const FrameOptions& options) {
  stack_.frames_.push_back(this);
  is_open_ = true;
  snapshot_.transaction().reserve_command(snapshot_);
  relations_ = options.relations;
  context_.eval.parameters = options.parameters;
  context_.eval.snapshot = &snapshot_;
}

void StatementFrame::end() noexcept {
  if (!std::exchange(is_open_, false)) return;
  std::erase(stack_.frames_, this);
  snapshot_.release();
}

}  // namespace sw
