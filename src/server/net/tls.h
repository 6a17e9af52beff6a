// TLS 1.2 and later, by OpenSSL. It only transforms bytes in memory, so waiting, deadlines and
// termination work the same with and without it.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "base/bytes.h"

struct ssl_ctx_st;  // NOLINT(readability-identifier-naming): OpenSSL names it.
struct ssl_st;      // NOLINT(readability-identifier-naming): OpenSSL names it.

namespace sw {

// The server's certificate and key. Thread-safe.
class TlsIdentity {
 public:
  // Reads two PEM files; the first may hold a chain. Throws F0000 if either cannot be used, or if
  // other users may read the key.
  TlsIdentity(const std::string& certificate_file, const std::string& key_file);

  // The certificate's hash, to which a login can be bound: tls-server-end-point of RFC 5929. Empty
  // if its kind of signature defines none.
  const std::string& channel_binding() const { return channel_binding_; }

 private:
  friend class TlsSession;

  std::unique_ptr<ssl_ctx_st, void (*)(ssl_ctx_st*)> context_;
  std::string channel_binding_;
};

// The server's end of one connection. The handshake runs within the first calls of decrypt().
class TlsSession {
 public:
  explicit TlsSession(const TlsIdentity& identity);

  // Takes bytes that came from the client.
  void feed(Bytes ciphertext);
  // Returns zero if it must be fed first. Throws 08006 once the client has closed, and 08P01 if its
  // bytes make no sense. Either way it may add to outgoing().
  std::size_t decrypt(std::span<char> into);
  bool has_unread_input() const;

  // Adds to outgoing().
  void encrypt(Bytes plaintext);
  // What is yet to be sent to the client. The caller removes what it has sent.
  std::string& outgoing() { return outgoing_; }

 private:
  void collect_outgoing();

  std::unique_ptr<ssl_st, void (*)(ssl_st*)> connection_;
  std::string outgoing_;
};

}  // namespace sw
