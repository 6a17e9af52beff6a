#include "io/file_format.h"

#include <charconv>

#include "base/sql_error.h"

namespace sw {

void FileFormat::write(ByteWriter& out) const {
  out.bytes(magic);
  out.fixed(version);
}

void FileFormat::verify(ByteReader& in, const std::string& path) const {
  ByteReader peek = in;
  if (peek.rest().size() < kBytes || in.bytes(magic.size()) != magic) {
    throw corrupted(fmt::format("file \"{}\" has an invalid header", path));
  }
  const auto found = in.fixed<std::uint32_t>();
  if (found != version) {
    throw unsupported(fmt::format("format version {} of file \"{}\"", found, path))
        .detail(fmt::format("This release reads version {}.", version));
  }
}

std::string numbered_file_name(std::uint64_t number) { return fmt::format("{:010}", number); }

std::optional<std::uint64_t> number_of_file(std::string_view name) {
  std::uint64_t number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number);
  if (numbered_file_name(number) != name) return std::nullopt;
  return number;
}

}  // namespace sw
