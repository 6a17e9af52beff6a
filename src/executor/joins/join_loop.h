// What each kind of join makes of an outer row's matches, whatever the method of finding them.
#pragma once

#include "planner/plan_node.h"

namespace sw {

constexpr bool keeps_unmatched_outer(plan::JoinKind kind) {
  using enum plan::JoinKind;
  return kind == kLeft || kind == kFull || kind == kAnti;
}

constexpr bool keeps_unmatched_inner(plan::JoinKind kind) {
  using enum plan::JoinKind;
  return kind == kRight || kind == kFull || kind == kRightAnti;
}

class JoinLoop {
 public:
  explicit JoinLoop(plan::JoinKind kind) : kind_(kind) {}

  void restart() { has_outer_row_ = false; }

  // Moves to the next joined row, or returns false once the outer rows are used up. The method has:
  //   bool next_outer_row();  // and prepares to look for its matches
  //   bool next_match();
  //   void pad_inner();
  template <typename Method>
  bool next(Method& method) {
    using enum plan::JoinKind;
    while (true) {
      const bool is_new_row = !has_outer_row_;
      if (is_new_row && !method.next_outer_row()) return false;
      if (method.next_match()) {
        has_outer_row_ = kind_ != kSemi && kind_ != kAnti;
        if (kind_ != kAnti && kind_ != kRightAnti) return true;
        continue;
      }
      has_outer_row_ = false;
      if (is_new_row && keeps_unmatched_outer(kind_)) {
        method.pad_inner();
        return true;
      }
    }
  }

 private:
  plan::JoinKind kind_;
  // Whether the outer row has had a match, and may have more.
  bool has_outer_row_ = false;
};

}  // namespace sw
