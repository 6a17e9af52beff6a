#include "server/net/tls.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <new>
#include <system_error>

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509.h>

#include "base/sql_error.h"

namespace sw {
namespace {

// Also empties this thread's queue of errors, which would otherwise confuse its next call.
std::string take_tls_failure() {
  const unsigned long code = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(code)) return std::generic_category().message(ERR_GET_REASON(code));
  const char* reason = ERR_reason_error_string(code);
  return reason == nullptr ? "unknown error" : reason;
}

SqlError unusable_tls_file(std::string_view kind, const std::string& path) {
  return {SqlState::kConfigFileError,
          fmt::format("could not load {} file \"{}\": {}", kind, path, take_tls_failure())};
}

// A group may read it, which is how Debian shares keys among servers.
void check_key_is_private(const std::string& key_file) {
  using std::filesystem::perms;
  const perms exposing = perms::others_all | perms::group_write;
  if ((std::filesystem::status(key_file).permissions() & exposing) == perms::none) return;
  throw SqlError(SqlState::kConfigFileError,
                 fmt::format("private key file \"{}\" is open to other users", key_file))
      .hint("Restrict it with chmod 600.");
}

std::string end_point_hash(X509* certificate) {
  int algorithm = NID_undef;
  X509_get_signature_info(certificate, &algorithm, nullptr, nullptr, nullptr);
  if (algorithm == NID_md5 || algorithm == NID_sha1) algorithm = NID_sha256;
  const EVP_MD* digest = EVP_get_digestbynid(algorithm);

  std::array<unsigned char, EVP_MAX_MD_SIZE> hash{};
  unsigned size = 0;
  if (digest == nullptr || X509_digest(certificate, digest, hash.data(), &size) != 1) return {};
  return {hash.begin(), hash.begin() + size};
}

}  // namespace

TlsIdentity::TlsIdentity(const std::string& certificate_file, const std::string& key_file)
    : context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
  SSL_CTX* context = context_.get();
  if (context == nullptr) throw std::bad_alloc();
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  // No driver resumes sessions.
  SSL_CTX_set_options(context,
                      SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET | SSL_OP_CIPHER_SERVER_PREFERENCE);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context, 0);
  // OpenSSL would ask at the terminal for the passphrase of an encrypted key.
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return 0; });

  if (SSL_CTX_use_certificate_chain_file(context, certificate_file.c_str()) != 1) {
    throw unusable_tls_file("certificate", certificate_file);
  }
  if (SSL_CTX_use_PrivateKey_file(context, key_file.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context) != 1) {
    throw unusable_tls_file("private key", key_file);
  }
  check_key_is_private(key_file);
  channel_binding_ = end_point_hash(SSL_CTX_get0_certificate(context));
}

TlsSession::TlsSession(const TlsIdentity& identity)
    : connection_(SSL_new(identity.context_.get()), SSL_free) {
  SSL* connection = connection_.get();
  if (connection == nullptr) throw std::bad_alloc();
  SSL_set_bio(connection, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  if (SSL_get_rbio(connection) == nullptr || SSL_get_wbio(connection) == nullptr) {
    throw std::bad_alloc();
  }
  SSL_set_accept_state(connection);
}

void TlsSession::feed(Bytes ciphertext) {
  std::size_t count = 0;
  BIO_write_ex(SSL_get_rbio(connection_.get()), ciphertext.data(), ciphertext.size(), &count);
  if (count != ciphertext.size()) throw std::bad_alloc();
}

std::size_t TlsSession::decrypt(std::span<char> into) {
  std::size_t count = 0;
  const int result = SSL_read_ex(connection_.get(), into.data(), into.size(), &count);
  const int status = SSL_get_error(connection_.get(), result);
  collect_outgoing();

  if (status == SSL_ERROR_NONE) return count;
  if (status == SSL_ERROR_WANT_READ) return 0;
  if (status == SSL_ERROR_ZERO_RETURN) {
    throw SqlError(SqlState::kConnectionFailure, "connection to client lost");
  }
  throw SqlError(SqlState::kProtocolViolation, fmt::format("TLS error: {}", take_tls_failure()));
}

bool TlsSession::has_unread_input() const {
  return SSL_pending(connection_.get()) > 0 ||
         BIO_ctrl_pending(SSL_get_rbio(connection_.get())) > 0;
}

void TlsSession::encrypt(Bytes plaintext) {
  // In pieces, because OpenSSL's buffer never shrinks.
  constexpr std::size_t kPieceBytes = SSL3_RT_MAX_PLAIN_LENGTH;
  while (!plaintext.empty()) {
    std::size_t count = 0;
    if (SSL_write_ex(connection_.get(), plaintext.data(), std::min(plaintext.size(), kPieceBytes),
                     &count) != 1) {
      throw SqlError(SqlState::kConnectionFailure,
                     fmt::format("TLS error: {}", take_tls_failure()));
    }
    plaintext.remove_prefix(count);
    collect_outgoing();
  }
}

void TlsSession::collect_outgoing() {
  BIO* buffer = SSL_get_wbio(connection_.get());
  const std::size_t size = BIO_ctrl_pending(buffer);
  if (size == 0) return;
  outgoing_.resize(outgoing_.size() + size);
  std::size_t count = 0;
  BIO_read_ex(buffer, &outgoing_[outgoing_.size() - size], size, &count);
}

}  // namespace sw
