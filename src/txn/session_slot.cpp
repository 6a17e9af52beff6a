#include "txn/session_slot.h"

#include "base/sql_error.h"

namespace sw {

void SessionSlot::wake() {
  const std::scoped_lock lock(latch);
  if (interrupt != nullptr) interrupt->wake();
}

void SessionSlot::announce_progress() noexcept {
  // A waiter sets the flag and then reads the counter, so one of the two sees the other.
  ++progress;
  if (!has_waiters) return;
  std::vector<SessionSlot*> woken;
  {
    const std::scoped_lock lock(latch);
    woken.swap(waiters);
    has_waiters = false;
  }
  for (SessionSlot* waiter : woken) waiter->wake();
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
