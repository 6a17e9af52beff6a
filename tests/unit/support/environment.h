#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace sw::test {

// For variables that make a test longer or shorter.
inline std::uint64_t number_in_environment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::stoull(text);
}

// A sweep of faults fails only every so many operations.
inline std::uint64_t fault_stride() { return number_in_environment("SAPWOOD_FAULT_STRIDE", 1); }

}  // namespace sw::test
