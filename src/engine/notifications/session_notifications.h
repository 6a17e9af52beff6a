// One session's LISTEN, UNLISTEN and NOTIFY, which take effect when its transaction commits. For
// the session's thread only.
#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/notifications/notification_hub.h"

namespace sw {

class Transaction;

class SessionNotifications {
 public:
  static constexpr std::size_t kMaxPayloadBytes = 7999;

  // What a savepoint remembers.
  struct Mark {
    std::size_t changes = 0;
    std::size_t outgoing = 0;
  };

  SessionNotifications(NotificationHub& hub, Transaction& txn, Oid database,
                       std::function<void()> on_arrival);
  SessionNotifications(const SessionNotifications&) = delete;
  SessionNotifications& operator=(const SessionNotifications&) = delete;
  ~SessionNotifications();

  void listen(std::string channel);
  // The empty name stands for every channel.
  void unlisten(std::string channel);
  // Does nothing if the transaction has sent the same before. Throws 22023 for a bad channel or
  // payload, and 54000 if the transaction would fill more than half of the hub.
  void notify(std::string_view channel, std::string_view payload);

  Mark mark() const { return {changes_.size(), outgoing_.size()}; }
  void rollback_to(Mark mark) noexcept;
  bool has_pending_work() const { return !changes_.empty() || !outgoing_.empty(); }
  // Takes the place of Transaction::commit() when there is pending work.
  void commit_with_transaction();

  const std::set<std::string>& channels() const { return channels_; }
  // As NotificationHub's count() and take().
  std::size_t waiting_count() const { return hub_.count(inbox_); }
  Notification take() { return hub_.take(inbox_); }

 private:
  struct ChannelChange {
    std::string channel;
    bool listens = false;
  };

  void apply_channel_changes();
  void hand_over() noexcept;

  NotificationHub& hub_;
  Transaction& txn_;
  const Oid database_;
  NotificationHub::Inbox inbox_;
  std::set<std::string> channels_;

  std::vector<ChannelChange> changes_;
  std::vector<SharedNotification> outgoing_;
  // The channel and payload of each that is outgoing.
  std::set<std::pair<std::string_view, std::string_view>> outgoing_keys_;
  std::size_t outgoing_bytes_ = 0;
};

}  // namespace sw
