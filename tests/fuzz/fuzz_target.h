// The entry point of a fuzzer. A target fails by crashing, by a sanitizer's report or by SW_CHECK.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/bytes.h"
#include "base/check.h"
#include "base/sql_error.h"

namespace sw::test {

// Each target defines it. It may refuse its input with any SqlError but an internal one.
void fuzz(Bytes input);

// Removes the first line of `input`, and returns it without its ending.
inline Bytes take_line(Bytes& input) {
  const Bytes line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(input.size(), line.size() + 1));
  return line;
}

}  // namespace sw::test

// NOLINTNEXTLINE(misc-definitions-in-headers, readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    sw::test::fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const sw::SqlError& error) {
    if (error.state() == sw::SqlState::kInternalError) sw::panic(error.what());
  }
  return 0;
}
