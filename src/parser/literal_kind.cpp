#include "parser/literal_kind.h"

#include <charconv>
#include <utility>

namespace sw {

LiteralKind kind_of_number(std::string_view text) {
  const char* const end = text.data() + text.size();
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end) return LiteralKind::kNumeric;
  return std::in_range<std::int32_t>(value) ? LiteralKind::kInt4 : LiteralKind::kInt8;
}

}  // namespace sw
