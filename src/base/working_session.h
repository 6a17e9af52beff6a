// Which session a thread is working for. It serves only code that lies too far below the session to
// be handed it, such as the comparison of two values.
#pragma once

namespace sw {

class Interrupt;

class WorkingSession {
 public:
  // Every session has an Interrupt of its own. Null in a background thread.
  using Id = const Interrupt*;

  static Id current() { return current_; }
  // At the start of each statement. The workers of run_in_parallel() inherit theirs.
  static void set_current(Id session) { current_ = session; }

 private:
  static inline constinit thread_local Id current_ = nullptr;
};

}  // namespace sw
