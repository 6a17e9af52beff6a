// Seeded values of every ordered type, made from text. They favour ties and extremes.
#pragma once

#include <initializer_list>
#include <random>
#include <string>

#include "types/builtin_types.h"

namespace sw::test {

class SampleValues {
 public:
  explicit SampleValues(std::uint64_t seed) : random_(seed) {}

  Value next(const Type& type) { return type.parse_text(text(type), {}, arena_); }
  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }

 private:
  std::string text(const Type& type);
  std::string pick(std::initializer_list<const char*> choices);
  std::string repeat(std::initializer_list<const char*> choices, std::uint64_t max_count);
  std::string integer(int bits);
  std::string decimal();
  std::string date();
  std::string clock();
  std::string json(int depth);
  std::string array(const Type& element);
  std::string range(const Type& element);

  std::mt19937_64 random_;
  Arena arena_;
};

}  // namespace sw::test
