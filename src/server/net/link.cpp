#include "server/net/link.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/clock.h"
#include "base/scope_exit.h"

namespace sw {
namespace {

// How soon a session whose client has stopped reading notices that it was interrupted.
constexpr std::int64_t kBlockedSendCheckMs = 100;
// A buffer that a large row has grown past this is given back.
constexpr std::size_t kKeptOutputBytes = 128 * 1024;

SqlError connection_lost() { return {SqlState::kConnectionFailure, "connection to client lost"}; }

void empty_output(std::string& bytes) {
  bytes.clear();
  if (bytes.capacity() > kKeptOutputBytes) bytes.shrink_to_fit();
}

}  // namespace

void Link::set_deadline(std::int64_t deadline_ms, SqlError error) {
  deadline_ = Deadline{deadline_ms, std::move(error)};
}

std::size_t Link::receive(std::span<char> into) {
  return tls_ == nullptr ? receive_raw(into) : receive_encrypted(into);
}

bool Link::await_input(Doorbell& doorbell) {
  return (tls_ != nullptr && tls_->has_unread_input()) || await_transport(&doorbell);
}

std::int64_t Link::time_left_ms() const {
  return shorter_timeout(
      deadline_ ? std::max<std::int64_t>(deadline_->time_ms - monotonic_ms(), 0) : kForever,
      interrupt_ == nullptr ? kForever : interrupt_->transaction_time_left_ms());
}

bool Link::await_transport(Doorbell* doorbell) {
  if (deadline_ && deadline_->time_ms < monotonic_ms()) fail(deadline_->error);
  for (;;) {
    const WaitOutcome outcome = transport_.wait_until_readable(time_left_ms(), doorbell);
    if (outcome != WaitOutcome::kTimedOut) return outcome == WaitOutcome::kReady;
    fail_if_terminated();
    if (deadline_ && deadline_->time_ms <= monotonic_ms()) fail(deadline_->error);
  }
}

std::size_t Link::receive_raw(std::span<char> into) {
  fail_if_terminated();
  if (time_left_ms() != kForever) await_transport(nullptr);
  const std::size_t count = transport_.receive(into);
  fail_if_terminated();
  if (count == 0) fail(connection_lost());
  return count;
}

std::size_t Link::receive_encrypted(std::span<char> into) {
  ScopeExit on_failure([this] { mark_broken(); });
  std::array<char, 16 * 1024> ciphertext;
  std::size_t count = 0;
  while ((count = tls_->decrypt(into)) == 0) {
    send_raw(tls_->outgoing(), Cancellable::kNo);
    tls_->feed({ciphertext.data(), receive_raw(ciphertext)});
  }
  on_failure.dismiss();
  return count;
}

void Link::send(std::string& bytes, Cancellable cancellable) {
  if (tls_ == nullptr) return send_raw(bytes, cancellable);
  // A piece at a time, so that a large row needs no second copy.
  std::size_t encrypted = 0;
  ScopeExit keep_the_rest([&] { bytes.erase(0, encrypted); });
  do {
    const Bytes piece = Bytes(bytes).substr(encrypted, kKeptOutputBytes / 4);
    ScopeExit on_failure([this] { mark_broken(); });
    tls_->encrypt(piece);
    on_failure.dismiss();
    encrypted += piece.size();
    send_raw(tls_->outgoing(), cancellable);
  } while (encrypted < bytes.size());
  keep_the_rest.dismiss();
  empty_output(bytes);
}

void Link::send_raw(std::string& bytes, Cancellable cancellable) {
  std::size_t sent = 0;
  ScopeExit keep_the_rest([&] { bytes.erase(0, sent); });
  while (sent < bytes.size()) {
    const std::optional<std::size_t> count = transport_.send_some(Bytes(bytes).substr(sent));
    if (!count || (*count == 0 && !may_wait_to_send())) {
      // Part of a message may have left, so nothing can follow it.
      transport_.stop_sending();
      fail(connection_lost());
    }
    sent += *count;
    if (*count > 0) continue;
    if (cancellable == Cancellable::kYes && interrupt_ != nullptr) interrupt_->check();
    transport_.wait_until_writable(kBlockedSendCheckMs);
  }
  keep_the_rest.dismiss();
  empty_output(bytes);
}

bool Link::may_wait_to_send() const {
  if (is_broken_ || (interrupt_ != nullptr && interrupt_->is_terminated())) return false;
  return !deadline_ || monotonic_ms() < deadline_->time_ms;
}

void Link::fail(const SqlError& error) {
  is_broken_ = true;
  throw error;
}

void Link::fail_if_terminated() {
  if (interrupt_ == nullptr || !interrupt_->is_terminated()) return;
  is_broken_ = true;
  interrupt_->check();
}

}  // namespace sw
