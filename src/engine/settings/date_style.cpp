#include "engine/settings/date_style.h"

#include <optional>

#include "engine/settings/setting_text.h"
#include "types/conversion.h"

namespace sw {
namespace {

// In the order of the enumerators.
constexpr std::string_view kDateStyleNames[] = {"ISO", "SQL", "Postgres", "German"};
constexpr std::string_view kDateOrderNames[] = {"MDY", "DMY", "YMD"};

std::optional<DateStyle> date_style_named(std::string_view word) {
  if (word == "iso") return DateStyle::kIso;
  if (word == "sql") return DateStyle::kSql;
  if (word == "german") return DateStyle::kGerman;
  if (word.starts_with("postgres")) return DateStyle::kPostgres;
  return std::nullopt;
}

std::optional<DateOrder> date_order_named(std::string_view word) {
  if (word == "mdy" || word == "us" || word.starts_with("noneuro")) return DateOrder::kMonthFirst;
  if (word == "dmy" || word.starts_with("euro")) return DateOrder::kDayFirst;
  if (word == "ymd") return DateOrder::kYearFirst;
  return std::nullopt;
}

std::string take_date_style_word(std::string_view& list) {
  std::string_view word = trim_spaces(take_while(list, [](char c) { return c != ','; }));
  if (word.size() > 1 && word.ends_with('"') && take_char(word, '"')) word.remove_suffix(1);
  return lower_case(word);
}

void assign_date_style(SettingValues& values, std::string_view text) {
  std::optional<DateStyle> style;
  std::optional<DateOrder> order;
  FormatSettings otherwise{.date_style = values.date_style, .date_order = values.date_order};
  const auto choose = [&](auto& choice, auto named) {
    if (choice && named && choice != named) {
      throw invalid_setting_value("DateStyle", text)
          .detail("Conflicting \"datestyle\" specifications.");
    }
    if (named) choice = named;
    return named.has_value();
  };
  std::string_view rest = trim_spaces(text);
  for (bool has_more = !rest.empty(); has_more; has_more = take_char(rest, ',')) {
    const std::string word = take_date_style_word(rest);
    if (word == "default") {
      otherwise = {};
    } else if (!choose(style, date_style_named(word)) && !choose(order, date_order_named(word))) {
      throw invalid_setting_value("DateStyle", text)
          .detail(fmt::format("Unrecognized key word: \"{}\".", word));
    }
  }
  if (style == DateStyle::kGerman) otherwise.date_order = DateOrder::kDayFirst;
  values.date_style = style.value_or(otherwise.date_style);
  values.date_order = order.value_or(otherwise.date_order);
}

std::string show_date_style(const SettingValues& values) {
  return fmt::format("{}, {}", kDateStyleNames[static_cast<int>(values.date_style)],
                     kDateOrderNames[static_cast<int>(values.date_order)]);
}

}  // namespace

Setting date_style_setting() {
  return {.name = "DateStyle",
          .description = "How dates are shown, and the order in which their fields are read.",
          .type = "string",
          .assign = assign_date_style,
          .show = show_date_style};
}

}  // namespace sw
