#include "engine/notifications/session_notifications.h"

#include <memory>
#include <mutex>

#include "base/injection.h"
#include "base/shortage.h"
#include "base/sql_error.h"
#include "catalog/entries/catalog_object.h"
#include "txn/transaction.h"

namespace sw {
namespace {

void check_notification(std::string_view channel, std::string_view payload) {
  const auto too_long = [](std::string_view what, std::size_t limit) {
    return SqlError(SqlState::kInvalidParameterValue, fmt::format("{} too long", what))
        .detail(fmt::format("The limit is {} bytes.", limit));
  };
  if (channel.empty()) {
    throw SqlError(SqlState::kInvalidParameterValue, "channel name cannot be empty");
  }
  if (channel.size() > kMaxNameBytes) throw too_long("channel name", kMaxNameBytes);
  if (payload.size() > SessionNotifications::kMaxPayloadBytes) {
    throw too_long("payload string", SessionNotifications::kMaxPayloadBytes);
  }
}

}  // namespace

SessionNotifications::SessionNotifications(NotificationHub& hub, Transaction& txn, Oid database,
                                           std::function<void()> on_arrival)
    : hub_(hub), txn_(txn), database_(database), inbox_(database, std::move(on_arrival)) {}

SessionNotifications::~SessionNotifications() {
  for (const std::string& channel : channels_) {
    despite_shortage([&] { hub_.unlisten(inbox_, channel); });
  }
}

void SessionNotifications::listen(std::string channel) {
  changes_.push_back({std::move(channel), true});
}

void SessionNotifications::unlisten(std::string channel) {
  changes_.push_back({std::move(channel), false});
}

void SessionNotifications::notify(std::string_view channel, std::string_view payload) {
  check_notification(channel, payload);
  if (outgoing_keys_.contains({channel, payload})) return;

  auto notification = std::make_shared<const Notification>(
      Notification{txn_.pid(), std::string(channel), std::string(payload)});
  const std::size_t limit_bytes = hub_.limit_bytes() / 2;
  if (outgoing_bytes_ + notification->memory_bytes() > limit_bytes) {
    throw SqlError(SqlState::kProgramLimitExceeded, "too many notifications in one transaction")
        .detail(fmt::format("They may take {} bytes, half of max_notify_queue_size.", limit_bytes));
  }
  outgoing_.push_back(notification);
  outgoing_bytes_ += notification->memory_bytes();
  outgoing_keys_.emplace(notification->channel, notification->payload);
}

void SessionNotifications::rollback_to(Mark mark) noexcept {
  changes_.resize(mark.changes);
  for (; outgoing_.size() > mark.outgoing; outgoing_.pop_back()) {
    const Notification& last = *outgoing_.back();
    outgoing_keys_.erase({last.channel, last.payload});
    outgoing_bytes_ -= last.memory_bytes();
  }
}

void SessionNotifications::commit_with_transaction() {
  std::unique_lock order(hub_.commit_order(), std::defer_lock);
  txn_.commit([&] { order.lock(); });
  injection_point("notify.committed");
  hand_over();
}

void SessionNotifications::hand_over() noexcept {
  // In this order, a transaction hears itself on a channel that it has only just listened to.
  apply_channel_changes();
  outgoing_keys_.clear();
  outgoing_bytes_ = 0;
  for (SharedNotification& notification : std::exchange(outgoing_, {})) {
    hub_.publish(database_, std::move(notification));
  }
}

void SessionNotifications::apply_channel_changes() {
  // Only the outcome counts, so that UNLISTEN and then LISTEN loses nothing that waits.
  std::set<std::string> dropped;
  for (const auto& change : std::exchange(changes_, {})) {
    const std::string& channel = change.channel;
    if (change.listens) {
      despite_shortage([&] {
        hub_.listen(inbox_, channel);
        channels_.insert(channel);
      });
      dropped.erase(channel);
    } else if (channel.empty()) {
      dropped.merge(channels_);
    } else {
      dropped.insert(channels_.extract(channel));
    }
  }
  for (const std::string& channel : dropped) {
    despite_shortage([&] { hub_.unlisten(inbox_, channel); });
  }
}

}  // namespace sw
