// Of the extension pgcrypto: encrypt() and decrypt(), which run a bare block cipher of OpenSSL.
#include <algorithm>
#include <memory>
#include <string>

#include <openssl/evp.h>
#include <openssl/provider.h>

#include "expr/extensions/members.h"
#include "types/conversion.h"

namespace sw {
namespace {

constexpr SqlState kCipherFailed = sql_state("39000");

struct CipherFamily {
  std::string_view name;
  std::string_view openssl_name;
  // A shorter key is filled up with zeros, and a longer one is cut.
  std::size_t least_key_bytes;
  std::size_t most_key_bytes;
};

constexpr CipherFamily kCipherFamilies[] = {
    {"aes", "aes", 16, 32},       {"rijndael", "aes", 16, 32},  {"bf", "bf", 1, 72},
    {"blowfish", "bf", 1, 72},    {"cast5", "cast5", 1, 16},    {"des", "des", 8, 8},
    {"3des", "des-ede3", 24, 24}, {"des3", "des-ede3", 24, 24},
};

// "algorithm[-mode][/pad:padding]".
struct CipherChoice {
  explicit CipherChoice(Bytes written) {
    const std::string lower = to_lower(written);
    Bytes rest = lower;
    const Bytes name = take_while(rest, [](char c) { return c != '-' && c != '/'; });
    family = std::ranges::find(kCipherFamilies, name, &CipherFamily::name);
    if (take_char(rest, '-')) mode = take_while(rest, [](char c) { return c != '/'; });
    is_padded = rest != "/pad:none";
    if (family == std::end(kCipherFamilies) || (mode != "cbc" && mode != "ecb") ||
        (is_padded && !rest.empty() && rest != "/pad:pkcs")) {
      throw SqlError(SqlState::kInvalidParameterValue,
                     fmt::format("Cannot use \"{}\": No such cipher algorithm", written));
    }
  }

  const CipherFamily* family = nullptr;
  std::string mode = "cbc";
  bool is_padded = true;
};

// Blowfish, CAST5 and DES are in OpenSSL's legacy provider. It gets a context of its own, so that
// TLS and an embedding program never see it.
OSSL_LIB_CTX* cipher_library() {
  static OSSL_LIB_CTX* const library = [] {
    OSSL_LIB_CTX* made = OSSL_LIB_CTX_new();
    for (const char* provider : {"default", "legacy"}) OSSL_PROVIDER_load(made, provider);
    return made;
  }();
  return library;
}

const unsigned char* unsigned_data(Bytes bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

// The arguments are the data, the key, perhaps an initial vector, and the cipher.
template <bool kEncrypts>
Value run_cipher(const Call& call) {
  const auto failure = [](std::string_view reason) {
    return SqlError(kCipherFailed,
                    fmt::format("{}crypt error: {}", kEncrypts ? "en" : "de", reason));
  };
  const CipherChoice choice(call.args.back().as_bytes());
  const CipherFamily& family = *choice.family;
  std::string key(call.bytes(1).substr(0, family.most_key_bytes));
  key.resize(std::max(key.size(), family.least_key_bytes));
  std::string name(family.openssl_name);
  if (name == "aes") {
    key.resize((key.size() + 7) / 8 * 8);
    name += fmt::format("-{}", key.size() * 8);
  }
  std::string vector(call.args.size() == 4 ? call.bytes(2) : "");
  vector.resize(EVP_MAX_IV_LENGTH);

  const std::unique_ptr<EVP_CIPHER, decltype(&EVP_CIPHER_free)> cipher(
      EVP_CIPHER_fetch(cipher_library(), (name + "-" + choice.mode).c_str(), nullptr),
      EVP_CIPHER_free);
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> state(EVP_CIPHER_CTX_new(),
                                                                              EVP_CIPHER_CTX_free);
  if (cipher == nullptr || state == nullptr ||
      EVP_CipherInit_ex(state.get(), cipher.get(), nullptr, nullptr, nullptr, kEncrypts) != 1 ||
      EVP_CIPHER_CTX_set_key_length(state.get(), static_cast<int>(key.size())) != 1 ||
      EVP_CipherInit_ex(state.get(), nullptr, nullptr, unsigned_data(key), unsigned_data(vector),
                        kEncrypts) != 1) {
    throw failure("Cipher cannot be initialized");
  }
  EVP_CIPHER_CTX_set_padding(state.get(), choice.is_padded);

  const Bytes data = call.bytes(0);
  check_value_size(data.size() + EVP_MAX_BLOCK_LENGTH);
  char* result = call.arena().allocate(data.size() + EVP_MAX_BLOCK_LENGTH);
  auto* out = reinterpret_cast<unsigned char*>(result);
  int size = 0;
  int last_size = 0;
  if (EVP_CipherUpdate(state.get(), out, &size, unsigned_data(data),
                       static_cast<int>(data.size())) != 1 ||
      EVP_CipherFinal_ex(state.get(), out + size, &last_size) != 1) {
    throw failure(kEncrypts ? "Encryption failed" : "Decryption failed");
  }
  return Value::from_bytes({result, static_cast<std::size_t>(size + last_size)});
}

}  // namespace

void add_pgcrypto_ciphers(FunctionRegistry& registry) {
  registry.add("encrypt(bytea, bytea, text) -> bytea", run_cipher<true>);
  registry.add("decrypt(bytea, bytea, text) -> bytea", run_cipher<false>);
  registry.add("encrypt_iv(bytea, bytea, bytea, text) -> bytea", run_cipher<true>);
  registry.add("decrypt_iv(bytea, bytea, bytea, text) -> bytea", run_cipher<false>);
}

}  // namespace sw
