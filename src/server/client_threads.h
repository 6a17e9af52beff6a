// A thread for each client, with a stack deep enough for the deepest statement that the parser
// accepts. Thread-safe.
//
// A client is a stranger until it has proved who it is. When all threads are taken, the stranger
// that came first makes way for the newcomer, so strangers cannot keep anyone out by staying.
#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <utility>

#include <pthread.h>

#include "base/function_ref.h"
#include "server/net/socket.h"

namespace sw {

class ClientThreads {
 public:
  // It calls `admit` once the client is no stranger, which returns false if that comes too late,
  // and throws 53300 if `max_admitted` others are there.
  using Serve = std::function<void(Socket& socket, FunctionRef<bool()> admit)>;

  ClientThreads(std::size_t max_threads, std::size_t max_admitted, Serve serve)
      : max_threads_(max_threads), max_admitted_(max_admitted), serve_(std::move(serve)) {}
  ~ClientThreads() { stop(); }

  // Takes the socket, unless there is no room for another thread.
  [[nodiscard]] bool try_start(Socket& socket);
  // Ends every wait for input, and returns once all threads have ended.
  void stop();

 private:
  enum class Standing { kStranger, kAdmitted, kDismissed };

  struct Worker {
    ClientThreads& owner;
    Socket socket;
    Standing standing = Standing::kStranger;
    std::list<Worker>::iterator position;
  };

  static void* run(void* worker);
  static void dismiss(Worker& worker);
  bool make_room(std::unique_lock<std::mutex>& lock);
  bool admit(Worker& worker);
  void retire(Worker& worker);

  const std::size_t max_threads_;
  const std::size_t max_admitted_;
  const Serve serve_;

  std::mutex mutex_;
  std::condition_variable retired_;
  // In the order of their coming.
  std::list<Worker> workers_;
  // Each thread joins the one that ended before it, so at most one is left to join.
  std::optional<pthread_t> last_retired_;
};

}  // namespace sw
