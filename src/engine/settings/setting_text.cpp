#include "engine/settings/setting_text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include "base/byte_units.h"

namespace sw {
namespace {

struct UnitSuffix {
  std::string_view name;
  std::int64_t size;
};

// Largest first.
constexpr std::array<UnitSuffix, 5> kMemorySuffixes{
    {{"TB", 1024 * kGiB}, {"GB", kGiB}, {"MB", kMiB}, {"kB", kKiB}, {"B", 1}}};
constexpr std::array<UnitSuffix, 5> kTimeSuffixes{
    {{"d", 86'400'000}, {"h", 3'600'000}, {"min", 60'000}, {"s", 1000}, {"ms", 1}}};

struct UnitFacts {
  std::string_view name;
  std::int64_t size;
  std::span<const UnitSuffix> suffixes;
};

UnitFacts facts_of(SettingUnit unit) {
  switch (unit) {
    case SettingUnit::kKilobytes:
      return {"kB", kKiB, kMemorySuffixes};
    case SettingUnit::kPages:
      return {"8kB", 8 * kKiB, kMemorySuffixes};
    case SettingUnit::kMegabytes:
      return {"MB", kMiB, kMemorySuffixes};
    case SettingUnit::kMilliseconds:
      return {"ms", 1, kTimeSuffixes};
    case SettingUnit::kSeconds:
      return {"s", 1000, kTimeSuffixes};
    case SettingUnit::kNone:
      break;
  }
  return {"", 1, {}};
}

// How many of the unit one `suffix` is.
std::optional<double> factor_of(std::string_view suffix, const UnitFacts& unit) {
  if (suffix.empty()) return 1;
  const auto unit_size = static_cast<double>(unit.size);
  if (suffix == "us" && unit.suffixes.data() == kTimeSuffixes.data()) return 0.001 / unit_size;
  for (const UnitSuffix& known : unit.suffixes) {
    if (known.name == suffix) return static_cast<double>(known.size) / unit_size;
  }
  return std::nullopt;
}

std::string_view without_blanks(std::string_view text) {
  while (!text.empty() && text.front() == ' ') text.remove_prefix(1);
  while (!text.empty() && text.back() == ' ') text.remove_suffix(1);
  return text;
}

}  // namespace

std::string_view unit_name(SettingUnit unit) { return facts_of(unit).name; }

std::int64_t unit_size(SettingUnit unit) { return facts_of(unit).size; }

std::optional<std::int64_t> parse_quantity(std::string_view text, SettingUnit unit) {
  text = without_blanks(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;

  const std::string_view suffix = without_blanks(text.substr(end - text.data()));
  const std::optional<double> factor = factor_of(suffix, facts_of(unit));
  if (!factor) return std::nullopt;
  const double count = std::rint(number * *factor);
  if (std::isnan(count) || count < INT32_MIN || count > INT32_MAX) return std::nullopt;
  return static_cast<std::int64_t>(count);
}

std::string format_quantity(std::int64_t count, SettingUnit unit) {
  const UnitFacts facts = facts_of(unit);
  const std::int64_t amount = count * facts.size;
  for (const UnitSuffix& suffix : facts.suffixes) {
    if (amount > 0 && amount % suffix.size == 0) {
      return fmt::format("{}{}", amount / suffix.size, suffix.name);
    }
  }
  return std::to_string(count);
}

std::optional<bool> parse_switch(std::string_view text) {
  const std::string word = lower_case(text);
  const auto abbreviates = [&](std::string_view whole) {
    return !word.empty() && whole.starts_with(word);
  };
  if (word == "on" || word == "1" || abbreviates("true") || abbreviates("yes")) return true;
  if (word == "off" || word == "of" || word == "0") return false;
  if (abbreviates("false") || abbreviates("no")) return false;
  return std::nullopt;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

SqlError invalid_setting_value(std::string_view name, std::string_view text) {
  return {SqlState::kInvalidParameterValue,
          fmt::format("invalid value for parameter \"{}\": \"{}\"", name, text)};
}

}  // namespace sw
