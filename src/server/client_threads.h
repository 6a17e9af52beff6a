// A thread for each client, with a stack deep enough for the deepest statement that the parser
// accepts. Thread-safe.
#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <optional>

#include <pthread.h>

#include "server/socket.h"

namespace sw {

class ClientThreads {
 public:
  // `serve` must not throw.
  ClientThreads(std::size_t max_threads, std::function<void(Socket&)> serve)
      : max_threads_(max_threads), serve_(std::move(serve)) {}
  ~ClientThreads() { stop(); }

  // Takes the socket, unless there is no room for another thread.
  [[nodiscard]] bool try_start(Socket& socket);
  // Ends every wait for input, and returns once all threads have ended.
  void stop();

 private:
  struct Worker {
    ClientThreads& owner;
    Socket socket;
    std::list<Worker>::iterator position;
  };

  static void* run(void* worker);
  void retire(Worker& worker);

  const std::size_t max_threads_;
  const std::function<void(Socket&)> serve_;

  std::mutex mutex_;
  std::condition_variable all_retired_;
  std::list<Worker> workers_;
  // Each thread joins the one that ended before it, so at most one is left to join.
  std::optional<pthread_t> last_retired_;
};

}  // namespace sw
