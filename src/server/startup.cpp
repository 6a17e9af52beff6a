#include "server/startup.h"

#include <algorithm>

#include "catalog/entries/catalog_object.h"
#include "server/wire/message_types.h"
#include "types/utf8.h"

namespace sw {
namespace {

// These stand where the version would.
constexpr std::uint32_t kCancelRequestCode = 80877102;
constexpr std::uint32_t kTlsRequestCode = 80877103;
constexpr std::uint32_t kGssRequestCode = 80877104;

// Blanks separate words, and a backslash takes the next character as it is.
std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ' ' || text[i] == '\t' || text[i] == '\n') {
      words.emplace_back();
      continue;
    }
    if (text[i] == '\\' && i + 1 < text.size()) ++i;
    words.back().push_back(text[i]);
  }
  std::erase(words, "");
  return words;
}

// The parameter "options" holds words such as `-c work_mem=1MB --lock-timeout=1s`.
void add_command_line_settings(std::string_view text, SessionOptions& options) {
  const std::vector<std::string> words = split_words(text);
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string word = words[i];
    if (word == "-c" && i + 1 < words.size()) word += words[++i];
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos || !(word.starts_with("-c") || word.starts_with("--"))) {
      throw SqlError(SqlState::kSyntaxError,
                     fmt::format("invalid command-line argument for server process: {}", word));
    }
    std::string name = word.substr(2, equals - 2);
    std::ranges::replace(name, '-', '_');
    options.settings.emplace_back(std::move(name), word.substr(equals + 1));
  }
}

void decline_newer_protocol(Wire& wire, const std::vector<std::string_view>& extensions) {
  MessageWriter message = wire.begin(to_client::kNegotiateProtocolVersion);
  message.int32(kProtocolVersion).int32(extensions.size());
  for (const std::string_view name : extensions) message.string(name);
  message.finish();
}

SessionOptions read_session_options(Wire& wire, std::uint32_t version, MessageReader& packet) {
  if (version >> 16 != kProtocolVersion >> 16) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("unsupported frontend protocol {}.{}: server supports 3.0 to 3.0",
                               version >> 16, version & 0xFFFF));
  }

  SessionOptions options{.user = "", .database = ""};
  std::vector<std::string_view> extensions;
  for (std::string_view name = packet.string(); !name.empty(); name = packet.string()) {
    const std::string_view value = packet.string();
    if (name == "user") {
      options.user = utf8_clip(value, kMaxNameBytes);
    } else if (name == "database") {
      options.database = utf8_clip(value, kMaxNameBytes);
    } else if (name == "options") {
      add_command_line_settings(value, options);
    } else if (name == "replication") {
      if (value != "false" && value != "off" && value != "0") throw unsupported("replication");
    } else if (name.starts_with("_pq_.")) {
      extensions.push_back(name);
    } else {
      options.settings.emplace_back(name, value);
    }
  }
  packet.expect_end();

  if (options.user.empty()) {
    throw SqlError(SqlState::kInvalidAuthorizationSpecification,
                   "no user name specified in startup packet");
  }
  if (options.database.empty()) options.database = options.user;
  if (version != kProtocolVersion || !extensions.empty()) decline_newer_protocol(wire, extensions);
  return options;
}

void accept_tls(Wire& wire, const TlsIdentity& tls) {
  // Anyone on the way could have added these bytes, and they would pass as the client's.
  if (wire.has_unread_input()) {
    throw SqlError(SqlState::kProtocolViolation, "received unencrypted data after SSL request");
  }
  wire.send_untyped("S");
  wire.flush();
  wire.link().start_tls(tls);
}

}  // namespace

StartupRequest read_startup_request(Wire& wire, const TlsIdentity* tls) {
  // A client may ask for each of the two kinds of encryption.
  for (int requests_left = 2;; --requests_left) {
    MessageReader packet(wire.read_startup_packet());
    const std::uint32_t code = packet.uint32();
    if (code == kCancelRequestCode) return CancelKey{packet.int32(), packet.uint32()};

    const bool wants_encryption = code == kTlsRequestCode || code == kGssRequestCode;
    if (!wants_encryption || requests_left == 0 || wire.link().is_encrypted()) {
      return read_session_options(wire, code, packet);
    }
    if (code == kTlsRequestCode && tls != nullptr) {
      accept_tls(wire, *tls);
    } else {
      wire.send_untyped("N");
      wire.flush();
    }
  }
}

}  // namespace sw
