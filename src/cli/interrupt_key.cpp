#include "cli/interrupt_key.h"

#include <atomic>
#include <cerrno>

#include "base/sql_error.h"

namespace sw {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<Interrupt*> interrupt_of_key = nullptr;
std::atomic<bool> key_was_pressed = false;

void on_interrupt_key(int /*signal*/) {
  const int saved_errno = errno;
  key_was_pressed = true;
  // This only sets a flag and wakes a futex.
  if (Interrupt* interrupt = interrupt_of_key) interrupt->cancel();
  errno = saved_errno;
}

}  // namespace

InterruptKey::InterruptKey(Interrupt* interrupt) {
  interrupt_of_key = interrupt;
  forget();
  struct sigaction action{};
  action.sa_handler = on_interrupt_key;
  sigaction(SIGINT, &action, &previous_);
}

InterruptKey::~InterruptKey() {
  sigaction(SIGINT, &previous_, nullptr);
  interrupt_of_key = nullptr;
}

void InterruptKey::check() {
  if (key_was_pressed) throw SqlError(SqlState::kQueryCanceled, "interrupted");
}

void InterruptKey::forget() { key_was_pressed = false; }

}  // namespace sw
