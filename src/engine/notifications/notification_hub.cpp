#include "engine/notifications/notification_hub.h"

#include "base/shortage.h"
#include "base/sql_error.h"

namespace sw {

void NotificationHub::listen(Inbox& inbox, const std::string& channel) {
  const std::scoped_lock lock(mutex_);
  listeners_[{inbox.database_, channel}].insert(&inbox);
}

void NotificationHub::unlisten(Inbox& inbox, const std::string& channel) {
  const std::scoped_lock lock(mutex_);
  const auto found = listeners_.find({inbox.database_, channel});
  if (found == listeners_.end()) return;
  found->second.erase(&inbox);
  if (found->second.empty()) listeners_.erase(found);

  for (SharedNotification& entry : inbox.waiting_) {
    if (entry->channel == channel) discard(inbox, entry);
  }
  std::erase(inbox.waiting_, nullptr);
}

void NotificationHub::publish(Oid database, SharedNotification notification) {
  const std::scoped_lock lock(mutex_);
  auto found = listeners_.end();
  despite_shortage([&] { found = listeners_.find({database, notification->channel}); });
  if (found == listeners_.end()) return;

  for (Inbox* inbox : found->second) {
    if (inbox->has_overflowed_) continue;
    despite_shortage([&] { inbox->waiting_.push_back(notification); });
    inbox->bytes_ += notification->memory_bytes();
    used_bytes_ += sizeof(SharedNotification);
    if (inbox->waiting_.size() == 1) inbox->on_arrival_();
  }
  // From here on only inboxes refer to it, so the last of them can tell that it is the last.
  if (notification.use_count() > 1) used_bytes_ += notification->memory_bytes();
  notification.reset();
  while (used_bytes_ > limit_bytes_) empty_fullest_inbox();
}

std::size_t NotificationHub::count(const Inbox& inbox) const {
  const std::scoped_lock lock(mutex_);
  check_is_whole(inbox);
  return inbox.waiting_.size();
}

Notification NotificationHub::take(Inbox& inbox) {
  const std::scoped_lock lock(mutex_);
  check_is_whole(inbox);
  Notification oldest = *inbox.waiting_.front();
  discard(inbox, inbox.waiting_.front());
  inbox.waiting_.pop_front();
  return oldest;
}

std::size_t NotificationHub::used_bytes() const {
  const std::scoped_lock lock(mutex_);
  return used_bytes_;
}

void NotificationHub::check_is_whole(const Inbox& inbox) const {
  if (!inbox.has_overflowed_) return;
  throw SqlError(SqlState::kProgramLimitExceeded,
                 "terminating connection because it fell too far behind its notifications")
      .detail(fmt::format("max_notify_queue_size is {} bytes.", limit_bytes_))
      .hint("A session receives notifications only while it reads, and outside a transaction.");
}

void NotificationHub::discard(Inbox& inbox, SharedNotification& entry) {
  inbox.bytes_ -= entry->memory_bytes();
  used_bytes_ -= sizeof(SharedNotification) + (entry.use_count() == 1 ? entry->memory_bytes() : 0);
  entry.reset();
}

void NotificationHub::empty_fullest_inbox() {
  Inbox* fullest = nullptr;
  for (const auto& [channel, inboxes] : listeners_) {
    for (Inbox* inbox : inboxes) {
      if (fullest == nullptr || inbox->bytes_ > fullest->bytes_) fullest = inbox;
    }
  }
  for (SharedNotification& entry : fullest->waiting_) discard(*fullest, entry);
  fullest->waiting_.clear();
  fullest->has_overflowed_ = true;
  fullest->on_arrival_();
}

}  // namespace sw
