// Carries committed notifications to the sessions that listen for them. Thread-safe.
//
// Each listener has an inbox, and inboxes share one copy of a notification. A sender never waits
// for a listener. If the inboxes together outgrow their limit, the fullest is emptied, and its
// session is told that it has missed something.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <utility>

#include "base/ids.h"
#include "engine/notifications/notification.h"

namespace sw {

using SharedNotification = std::shared_ptr<const Notification>;

class NotificationHub {
 public:
  // Only the hub looks inside. It must listen to nothing by the time it is destroyed.
  class Inbox {
   public:
    // Any thread may call `on_arrival`, when the inbox stops being empty.
    Inbox(Oid database, std::function<void()> on_arrival)
        : database_(database), on_arrival_(std::move(on_arrival)) {}

   private:
    friend class NotificationHub;

    const Oid database_;
    const std::function<void()> on_arrival_;
    std::deque<SharedNotification> waiting_;
    std::size_t bytes_ = 0;
    bool has_overflowed_ = false;
  };

  explicit NotificationHub(std::size_t limit_bytes) : limit_bytes_(limit_bytes) {}

  // A transaction holds this from just before its commit becomes visible until it has made its
  // calls of the next three, which so happen in the order of commits. It never spans a wait for the
  // log.
  std::mutex& commit_order() { return commit_order_; }
  void listen(Inbox& inbox, const std::string& channel);
  // Also forgets what waits on that channel.
  void unlisten(Inbox& inbox, const std::string& channel);
  // Requires: the caller keeps no other reference to it.
  void publish(Oid database, SharedNotification notification);

  // Throws 54000 once the inbox has overflowed.
  std::size_t count(const Inbox& inbox) const;
  // The oldest; throws likewise. Requires: count() is not zero.
  Notification take(Inbox& inbox);

  std::size_t limit_bytes() const { return limit_bytes_; }
  std::size_t used_bytes() const;

 private:
  // These require the mutex.
  void check_is_whole(const Inbox& inbox) const;
  void discard(Inbox& inbox, SharedNotification& entry);
  void empty_fullest_inbox();

  const std::size_t limit_bytes_;
  std::mutex commit_order_;

  mutable std::mutex mutex_;
  std::map<std::pair<Oid, std::string>, std::set<Inbox*>> listeners_;
  std::size_t used_bytes_ = 0;
};

}  // namespace sw
