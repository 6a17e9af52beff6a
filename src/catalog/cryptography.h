// The parts of OpenSSL that passwords need, over strings of bytes. Thread-safe. Each throws 58000
// if the library fails.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace sw {

std::string secure_random_bytes(std::size_t size);

std::string sha256_digest(Bytes data);
std::string hmac_sha256(Bytes key, Bytes data);
std::string pbkdf2_sha256(Bytes password, Bytes salt, int iterations);

// Takes as long wherever they differ.
bool secrets_match(Bytes left, Bytes right);

// On one line, and padded. Reading gives nullopt for any other spelling.
std::string to_base64(Bytes data);
std::optional<std::string> from_base64(std::string_view text);

}  // namespace sw
