// hashtext(), by which applications turn names into the keys of advisory locks. It gives the values
// that PostgreSQL does on a little-endian machine: those of Bob Jenkins's lookup3, otherwise
// seeded.
#include <array>
#include <bit>

#include "expr/function_family.h"

namespace sw {
namespace {

class JenkinsHash {
 public:
  JenkinsHash(Bytes text, std::uint64_t seed) {
    constexpr std::uint32_t kStart = 0x9e3779b9 + 3923095;
    words_.fill(kStart + static_cast<std::uint32_t>(text.size()));
    if (seed != 0) {
      words_[0] += static_cast<std::uint32_t>(seed >> 32);
      words_[1] += static_cast<std::uint32_t>(seed);
      mix();
    }
    for (; text.size() >= kBlockBytes; text.remove_prefix(kBlockBytes)) {
      for (std::size_t i = 0; i < kBlockBytes; ++i) add(text[i], i);
      mix();
    }
    // The last block leaves the lowest byte of its third word alone.
    for (std::size_t i = 0; i < text.size(); ++i) add(text[i], i < 8 ? i : i + 1);
    finish();
  }

  std::uint64_t value() const { return std::uint64_t{words_[1]} << 32 | words_[2]; }

 private:
  static constexpr std::size_t kBlockBytes = 12;

  void add(char byte, std::size_t place) {
    words_[place / 4] += std::uint32_t{static_cast<unsigned char>(byte)} << (8 * (place % 4));
  }

  std::uint32_t& word(std::size_t index) { return words_[index % words_.size()]; }

  void mix() {
    std::size_t i = 0;
    for (const int rotation : {4, 6, 8, 16, 19, 4}) {
      word(i) = (word(i) - word(i + 2)) ^ std::rotl(word(i + 2), rotation);
      word(i + 2) += word(i + 1);
      ++i;
    }
  }

  void finish() {
    std::size_t i = 2;
    for (const int rotation : {14, 11, 25, 16, 4, 14, 24}) {
      word(i) = (word(i) ^ word(i + 2)) - std::rotl(word(i + 2), rotation);
      ++i;
    }
  }

  std::array<std::uint32_t, 3> words_{};
};

}  // namespace

void add_hashing_functions(FunctionRegistry& registry) {
  registry.add("hashtext(text) -> int4", [](const Call& call) {
    return Value::from_int(static_cast<std::int32_t>(JenkinsHash(call.bytes(0), 0).value()));
  });
  registry.add("hashtextextended(text, int8) -> int8", [](const Call& call) {
    return Value::from_int(
        static_cast<std::int64_t>(JenkinsHash(call.bytes(0), call.integer(1)).value()));
  });
}

}  // namespace sw
