#include <optional>

#include "expr/text_search/headline.h"
#include "types/builtin_types.h"
#include "types/conversion.h"

namespace sw::fts {
namespace {

SqlError malformed_option_list(std::string_view list) {
  return {SqlState::kSyntaxError, fmt::format("invalid parameter list format: \"{}\"", list)};
}

// Within quotes, a doubled quote stands for itself, as does a doubled backslash within single ones.
std::optional<std::string> take_quoted_setting(std::string_view& rest) {
  if (rest.starts_with("E'")) rest.remove_prefix(1);
  const char quote = rest.front();
  std::string text;
  for (rest.remove_prefix(1); !rest.empty(); rest.remove_prefix(1)) {
    if (take_char(rest, quote) && !rest.starts_with(quote)) return text;
    if (quote == '\'' && rest.starts_with("\\\\")) rest.remove_prefix(1);
    text.push_back(rest.front());
  }
  return std::nullopt;
}

std::optional<std::string> take_setting_name(std::string_view& rest) {
  if (rest.starts_with('"')) return take_quoted_setting(rest);
  return std::string(take_while(rest, [](char c) { return c != '=' && !is_space(c); }));
}

std::optional<std::string> take_setting_value(std::string_view& rest) {
  skip_spaces(rest);
  if (!take_char(rest, '=')) return std::nullopt;
  skip_spaces(rest);
  if (rest.empty()) return std::nullopt;
  if (rest.starts_with('"') || rest.starts_with('\'') || rest.starts_with("E'")) {
    return take_quoted_setting(rest);
  }
  // Even a comma will do as its first character.
  const std::string first(1, rest.front());
  rest.remove_prefix(1);
  return first + std::string(take_while(rest, [](char c) { return c != ',' && !is_space(c); }));
}

void set_headline_option(HeadlineOptions& options, std::string_view name, std::string value) {
  const auto number = [&] {
    Arena unused;
    return int4_type()->parse_text(value, {}, unused).as_int();
  };
  if (value.size() > INT16_MAX) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("value for \"{}\" is too long", name));
  }
  const std::string key = to_lower(name);
  if (key == "maxwords") {
    options.max_words = number();
  } else if (key == "minwords") {
    options.min_words = number();
  } else if (key == "shortword") {
    options.short_word = number();
  } else if (key == "maxfragments") {
    options.max_fragments = number();
  } else if (key == "startsel") {
    options.start_mark = std::move(value);
  } else if (key == "stopsel") {
    options.stop_mark = std::move(value);
  } else if (key == "fragmentdelimiter") {
    options.delimiter = std::move(value);
  } else if (key == "highlightall") {
    constexpr std::string_view kTruths[] = {"1", "on", "true", "t", "y", "yes"};
    options.highlights_all = std::ranges::count(kTruths, to_lower(value)) > 0;
  } else {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("unrecognized headline parameter: \"{}\"", name));
  }
}

void check_headline_options(const HeadlineOptions& options) {
  const auto require = [&](bool holds, const char* rule) {
    if (!holds && !options.highlights_all) throw SqlError(SqlState::kInvalidParameterValue, rule);
  };
  require(options.min_words < options.max_words, "MinWords should be less than MaxWords");
  require(options.min_words > 0, "MinWords should be positive");
  require(options.short_word >= 0, "ShortWord should be >= 0");
  require(options.max_fragments >= 0, "MaxFragments should be >= 0");
}

}  // namespace

HeadlineOptions HeadlineOptions::parse(std::string_view list) {
  HeadlineOptions options;
  for (std::string_view rest = list;;) {
    take_while(rest, [](char c) { return c == ',' || is_space(c); });
    if (rest.empty()) break;
    const std::optional<std::string> name = take_setting_name(rest);
    std::optional<std::string> value = take_setting_value(rest);
    if (!name || !value) throw malformed_option_list(list);
    set_headline_option(options, *name, std::move(*value));
  }
  check_headline_options(options);
  return options;
}

}  // namespace sw::fts
