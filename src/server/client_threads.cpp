#include "server/client_threads.h"

#include <algorithm>
#include <exception>
#include <iterator>
#include <new>

#include "base/shortage.h"
#include "base/sql_error.h"
#include "io/descriptor_cache.h"
#include "server/failure.h"
#include "server/wire/replies.h"
#include "server/wire/wire.h"

namespace sw {
namespace {

// Address space; only the pages that are touched take memory.
constexpr std::size_t kClientStackBytes = std::size_t{32} << 20;

}  // namespace

bool ClientThreads::try_start(Socket& socket) {
  std::unique_lock lock(mutex_);
  if (!make_room(lock)) return false;
  try {
    workers_.push_back({*this, Socket(FileDescriptor())});
  } catch (const std::bad_alloc&) {
    return false;
  }
  Worker& worker = workers_.back();
  worker.socket = std::move(socket);
  worker.position = std::prev(workers_.end());

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kClientStackBytes);
  pthread_t thread{};
  const bool has_started = pthread_create(&thread, &attributes, run, &worker) == 0;
  pthread_attr_destroy(&attributes);

  if (!has_started) {
    socket = std::move(worker.socket);
    workers_.pop_back();
  }
  return has_started;
}

void ClientThreads::stop() {
  std::unique_lock lock(mutex_);
  for (Worker& worker : workers_) {
    if (worker.standing == Standing::kStranger) dismiss(worker);
    worker.socket.stop_receiving();
  }
  retired_.wait(lock, [this] { return workers_.empty(); });
  if (last_retired_) pthread_join(*std::exchange(last_retired_, std::nullopt), nullptr);
}

void* ClientThreads::run(void* worker) {
  auto& self = *static_cast<Worker*>(worker);
  try {
    self.owner.serve_(self.socket, [&] { return self.owner.admit(self); });
  } catch (const std::exception&) {
    // This client is hung up on, and the others go on.
  }
  self.owner.retire(self);
  return nullptr;
}

void ClientThreads::dismiss(Worker& worker) {
  worker.standing = Standing::kDismissed;
  worker.socket.stop_receiving();
  worker.socket.stop_sending();
}

bool ClientThreads::make_room(std::unique_lock<std::mutex>& lock) {
  while (workers_.size() >= max_threads_) {
    const auto oldest = std::ranges::find_if(
        workers_, [](const Worker& worker) { return worker.standing != Standing::kAdmitted; });
    if (oldest == workers_.end()) return false;
    // Where descriptors leave few threads for strangers, an ordinary burst of clients comes here.
    if (oldest->standing == Standing::kStranger && max_threads_ >= descriptors_for_clients()) {
      Wire wire(oldest->socket);
      despite_shortage([&] { send_fatal(wire, too_many_clients().diagnostic()); });
    }
    // A stranger waits for nothing but its socket, so it is gone in a moment.
    dismiss(*oldest);
    retired_.wait(lock);
  }
  return true;
}

bool ClientThreads::admit(Worker& worker) {
  const std::scoped_lock lock(mutex_);
  if (worker.standing == Standing::kDismissed) return false;
  const auto admitted = std::ranges::count(workers_, Standing::kAdmitted, &Worker::standing);
  if (static_cast<std::size_t>(admitted) >= max_admitted_) {
    throw too_many_clients().hint("Raise the limit on open files (ulimit -n).");
  }
  worker.standing = Standing::kAdmitted;
  return true;
}

void ClientThreads::retire(Worker& worker) {
  std::unique_lock lock(mutex_);
  workers_.erase(worker.position);
  const std::optional<pthread_t> previous = std::exchange(last_retired_, pthread_self());
  retired_.notify_all();
  lock.unlock();
  if (previous) pthread_join(*previous, nullptr);
}

}  // namespace sw
