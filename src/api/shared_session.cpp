#include "api/shared_session.h"

#include "engine/session_state.h"

namespace sw {

SharedSession::SharedSession(Database& database, const SessionOptions& options)
    : session_(std::in_place, database, options), interrupt_(&session_->state().interrupt) {}

void SharedSession::destroy(Parts::iterator part) noexcept {
  const std::scoped_lock turn(turn_);
  if (!session_) return;
  part->reset();
  vacant_.splice(vacant_.begin(), parts_, part);
}

void SharedSession::cancel() noexcept {
  const std::scoped_lock lock(interrupt_mutex_);
  if (interrupt_ != nullptr) interrupt_->cancel();
}

void SharedSession::close() noexcept {
  std::unique_lock turn(turn_, std::try_to_lock);
  if (!turn) {
    {
      const std::scoped_lock lock(interrupt_mutex_);
      if (interrupt_ != nullptr) interrupt_->terminate();
    }
    turn.lock();
  }
  end_session();
}

void SharedSession::throw_closed() {
  throw SqlError(SqlState::kConnectionDoesNotExist, "the connection is closed")
      .hint("Keep the Connection and its Database open while their objects are in use.");
}

void SharedSession::close_if_terminated() noexcept {
  if (session_ && session_->state().interrupt.is_terminated()) end_session();
}

void SharedSession::end_session() noexcept {
  {
    const std::scoped_lock lock(interrupt_mutex_);
    interrupt_ = nullptr;
  }
  parts_.clear();
  session_.reset();
}

}  // namespace sw
