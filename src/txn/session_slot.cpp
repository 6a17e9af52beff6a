#include "txn/session_slot.h"

#include "base/sql_error.h"
#include "txn/wait_line.h"

namespace sw {

void SessionSlot::wake() {
  const std::scoped_lock lock(latch);
  if (interrupt != nullptr) interrupt->wake();
}

std::shared_ptr<WaitLine> SessionSlot::join_line(std::uint64_t seen, std::uint64_t ticket,
                                                 SessionSlot& waiter) {
  const std::scoped_lock lock(latch);
  has_waiters = true;
  if (progress != seen) return nullptr;
  if (line == nullptr) line = std::make_shared<WaitLine>();
  line->join(ticket, waiter);
  return line;
}

void SessionSlot::announce_progress() noexcept {
  // A waiter sets the flag and then reads the counter, so one of the two sees the other.
  ++progress;
  if (!has_waiters) return;
  std::shared_ptr<WaitLine> waiting;
  {
    const std::scoped_lock lock(latch);
    waiting.swap(line);
    has_waiters = false;
  }
  if (waiting != nullptr) waiting->open();
}

SessionSlot& SessionSlots::acquire(Interrupt& interrupt, std::int32_t pid) {
  const std::scoped_lock lock(mutex_);
  const auto slot = std::ranges::find(slots_, nullptr, &SessionSlot::interrupt);
  if (slot == slots_.end()) {
    throw SqlError(SqlState::kTooManyConnections, "sorry, too many clients already");
  }
  used_count_ = std::max<std::size_t>(used_count_, slot - slots_.begin() + 1);
  const std::scoped_lock slot_lock(slot->latch);
  slot->interrupt = &interrupt;
  slot->pid = pid;
  return *slot;
}

void SessionSlots::release(SessionSlot& slot) {
  const std::scoped_lock lock(mutex_);
  const std::scoped_lock slot_lock(slot.latch);
  slot.interrupt = nullptr;
  slot.pid = 0;
  slot.deadlock_count = 0;
}

}  // namespace sw
