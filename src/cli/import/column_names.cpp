#include "cli/import/column_names.h"

#include <algorithm>
#include <utility>

#include <utf8proc.h>

#include "types/utf8.h"

namespace sw {
namespace {

// Short of an identifier's 63, to leave room for a number that tells equal names apart.
constexpr std::size_t kMaxHeadingBytes = 58;

bool belongs_in_name(char32_t code) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  // The letters, the marks and the numbers.
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

std::string bare_name_of(std::string_view heading) {
  std::string name = column_name_of(heading);
  std::erase(name, '_');
  return name;
}

}  // namespace

std::string column_name_of(std::string_view heading) {
  std::string lowered;
  append_lower_case(heading, lowered);
  std::string name;
  bool follows_gap = false;
  for (std::string_view rest = lowered; !rest.empty();) {
    const char32_t code = take_code_point(rest);
    const bool had_gap = std::exchange(follows_gap, !belongs_in_name(code));
    if (follows_gap) continue;
    if (had_gap && !name.empty()) name += '_';
    append_code_point(code, name);
  }
  return std::string(utf8_clip(name, kMaxHeadingBytes));
}

std::optional<std::size_t> match_heading(std::string_view heading,
                                         std::span<const std::string> names) {
  const auto exact = std::ranges::find(names, heading);
  if (exact != names.end()) return exact - names.begin();
  const std::string bare = bare_name_of(heading);
  if (bare.empty() || std::ranges::count(names, bare, bare_name_of) != 1) return std::nullopt;
  return std::ranges::find(names, bare, bare_name_of) - names.begin();
}

}  // namespace sw
