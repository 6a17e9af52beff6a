// Broken invariants stop the process, in release builds too; recovery then takes over.
// Never check client input or bytes read from disk this way: throw SqlError instead.
#pragma once

#include <source_location>
#include <string_view>

namespace sw {

[[noreturn]] void panic(std::string_view reason,
                        std::source_location where = std::source_location::current());

}  // namespace sw

#define SW_CHECK(condition) \
  (__builtin_expect(!(condition), 0) ? ::sw::panic("check failed: " #condition) : void())
