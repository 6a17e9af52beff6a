// The routines and their statements that a session is in the middle of, as the lines of a CONTEXT.
#pragma once

#include <string>

#include "base/function_ref.h"
#include "base/scope_exit.h"
#include "base/sql_error.h"

namespace sw {

class CallStack {
 public:
  using Describe = FunctionRef<std::string()>;

  // Runs `work` under one more line, which an error that leaves it is given too.
  template <typename Work>
  auto under(Describe describe, const Work& work) {
    const Line line{describe, innermost_};
    innermost_ = &line;
    const ScopeExit pop([&] { innermost_ = line.outer; });
    try {
      return work();
    } catch (SqlError& error) {
      if (!std::exchange(error_has_line_, false)) error.context(describe());
      throw;
    }
  }

  // For an error that is caught under the innermost line, which it therefore has not passed.
  void add_innermost_line(SqlError& error) {
    if (!std::exchange(error_has_line_, false)) error.context(innermost_->describe());
  }
  // Says that the error about to be thrown is such a one.
  void skip_innermost_line() { error_has_line_ = true; }

  bool is_empty() const { return innermost_ == nullptr; }
  // From the innermost line outwards, or from the one after it.
  std::string text(bool with_innermost = true) const {
    std::string lines;
    for (const Line* line = with_innermost ? innermost_ : innermost_->outer; line != nullptr;
         line = line->outer) {
      lines += (lines.empty() ? "" : "\n") + line->describe();
    }
    return lines;
  }

 private:
  struct Line {
    Describe describe;
    const Line* outer;
  };

  const Line* innermost_ = nullptr;
  bool error_has_line_ = false;
};

}  // namespace sw
