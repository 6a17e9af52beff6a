// What every file that is not paged begins with: eight bytes that name its kind, then its version.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace sw {

struct FileFormat {
  static constexpr std::size_t kBytes = 12;

  std::string_view magic;
  std::uint32_t version;

  void write(ByteWriter& out) const;
  // Throws XX001 if the file is of another kind, and 0A000 if it has another version.
  void verify(ByteReader& in, const std::string& path) const;
};

// Files of a series are named by their number.
std::string numbered_file_name(std::uint64_t number);
std::optional<std::uint64_t> number_of_file(std::string_view name);

}  // namespace sw
