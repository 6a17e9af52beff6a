#include "server/client_threads.h"

namespace sw {
namespace {

// Address space; only the pages that are touched take memory.
constexpr std::size_t kClientStackBytes = std::size_t{32} << 20;

}  // namespace

bool ClientThreads::try_start(Socket& socket) {
  const std::scoped_lock lock(mutex_);
  if (workers_.size() >= max_threads_) return false;
  workers_.push_front({*this, std::move(socket)});
  Worker& worker = workers_.front();
  worker.position = workers_.begin();

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kClientStackBytes);
  pthread_t thread{};
  const bool has_started = pthread_create(&thread, &attributes, run, &worker) == 0;
  pthread_attr_destroy(&attributes);

  if (!has_started) {
    socket = std::move(worker.socket);
    workers_.pop_front();
  }
  return has_started;
}

void ClientThreads::stop() {
  std::unique_lock lock(mutex_);
  for (Worker& worker : workers_) worker.socket.stop_receiving();
  all_retired_.wait(lock, [this] { return workers_.empty(); });
  if (last_retired_) pthread_join(*std::exchange(last_retired_, std::nullopt), nullptr);
}

void* ClientThreads::run(void* worker) {
  auto& self = *static_cast<Worker*>(worker);
  self.owner.serve_(self.socket);
  self.owner.retire(self);
  return nullptr;
}

void ClientThreads::retire(Worker& worker) {
  std::unique_lock lock(mutex_);
  workers_.erase(worker.position);
  const std::optional<pthread_t> previous = std::exchange(last_retired_, pthread_self());
  if (workers_.empty()) all_retired_.notify_all();
  lock.unlock();
  if (previous) pthread_join(*previous, nullptr);
}

}  // namespace sw
