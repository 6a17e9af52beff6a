// A connection's session, shared by the connection and by every object that it made. Thread-safe.
//
// Those objects may outlive the session and the engine. So whatever they hold of the engine is a
// SessionPart, which closing destroys, and they reach it only through use().
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "api/embedded_session.h"
#include "api/errors.h"
#include "base/latch.h"

namespace sw {

class SessionPart {
 public:
  virtual ~SessionPart() = default;
};

class SharedSession {
 public:
  using Parts = std::list<std::unique_ptr<SessionPart>>;

  SharedSession(Database& database, const SessionOptions& options);

  // Waits its turn, and calls work(EmbeddedSession&). Throws only sapwood::Error: 08003 if closed.
  template <typename Work>
  auto use(Work&& work) {
    const std::scoped_lock turn(turn_);
    try {
      if (!session_) throw_closed();
      return work(*session_);
    } catch (const std::exception& error) {
      close_if_terminated();
      throw public_error(error);
    }
  }

  // Requires: within use().
  Parts::iterator adopt(std::unique_ptr<SessionPart> part) {
    if (vacant_.empty()) vacant_.emplace_back();
    vacant_.front() = std::move(part);
    parts_.splice(parts_.begin(), vacant_, vacant_.begin());
    return parts_.begin();
  }
  // Does nothing if it is closed, since the part has then gone.
  void destroy(Parts::iterator part) noexcept;

  void cancel() noexcept;
  void close() noexcept;

 private:
  [[noreturn]] static void throw_closed();
  void close_if_terminated() noexcept;
  void end_session() noexcept;

  Latch turn_;
  std::optional<EmbeddedSession> session_;
  Parts parts_;
  // Nodes to use again, since every query takes one.
  Parts vacant_;

  // Apart from turn_, so that a running statement can be interrupted. Taken after it.
  std::mutex interrupt_mutex_;
  Interrupt* interrupt_;
};

// A public object's hold on its part of a session.
template <typename Part>
class PartHandle {
 public:
  // `make` is given the EmbeddedSession, and returns a std::unique_ptr<Part>.
  template <typename Make>
  PartHandle(std::shared_ptr<SharedSession> session, Make&& make)
      : session_(std::move(session)), part_(session_->use([&](EmbeddedSession& embedded) {
          return session_->adopt(make(embedded));
        })) {}
  PartHandle(const PartHandle&) = delete;
  PartHandle& operator=(const PartHandle&) = delete;
  ~PartHandle() { session_->destroy(part_); }

  const std::shared_ptr<SharedSession>& session() const { return session_; }
  // Requires: within the session's use().
  Part& part() const { return static_cast<Part&>(**part_); }

  // Calls work(EmbeddedSession&, Part&), as SharedSession::use() does.
  template <typename Work>
  auto use(Work&& work) const {
    return session_->use([&](EmbeddedSession& embedded) { return work(embedded, part()); });
  }

 private:
  std::shared_ptr<SharedSession> session_;
  SharedSession::Parts::iterator part_;
};

}  // namespace sw
