#include "cli/import/column_names.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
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

// `form` is one of utf8proc's normalizations.
std::string in_normal_form(std::string_view text,
                           utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*)) {
  const std::string terminated(text);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> normal(
      form(reinterpret_cast<const utf8proc_uint8_t*>(terminated.c_str())), std::free);
  return normal == nullptr ? terminated : reinterpret_cast<const char*>(normal.get());
}

std::string bare_name_of(std::string_view heading) {
  std::string name = column_name_of(in_normal_form(heading, utf8proc_NFKC_Casefold));
  std::erase(name, '_');
  return name;
}

}  // namespace

std::string column_name_of(std::string_view heading) {
  std::string lowered;
  // macOS writes an accent apart from its letter, which nobody could then type.
  append_lower_case(in_normal_form(heading, utf8proc_NFC), lowered);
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
