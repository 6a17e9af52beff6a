// Makes the rows of the settings table, one function for each kind of value.
#pragma once

#include <utility>
#include <vector>

#include "engine/settings/setting.h"
#include "engine/settings/setting_text.h"

namespace sw {

Setting switch_setting(std::string_view name, bool SettingValues::* field,
                       std::string_view description);

// The bounds count `unit`, whereas the field counts bytes or milliseconds.
struct QuantityRange {
  SettingUnit unit = SettingUnit::kNone;
  std::int64_t min = 0;
  std::int64_t max = INT32_MAX;
};
// As a count of the unit. Throws 22023.
std::int64_t read_quantity(std::string_view name, std::string_view text, QuantityRange range);
Setting quantity_setting(std::string_view name, std::int64_t SettingValues::* field,
                         QuantityRange range, std::string_view description);

// A number from 0 to 1.
Setting fraction_setting(std::string_view name, double SettingValues::* field,
                         std::string_view description);

// Checks a value, and returns its usual spelling.
using SettingCheck = std::function<std::string(std::string_view)>;
Setting string_setting(std::string_view name, std::string SettingValues::* field,
                       SettingCheck check, std::string_view description);

// A setting that no layer below reads, kept in SettingValues::text_values.
Setting kept_setting(std::string_view name, std::string_view initial, SettingCheck check,
                     std::string_view description);

// For a switch between behaviours that cannot be told apart in Sapwood.
Setting idle_switch(std::string_view name, std::string_view description, bool is_on = true);

// A setting of which Sapwood implements one value. It accepts that value and its `synonyms`,
// ignoring case, and throws 0A000 for any other.
Setting single_valued_setting(std::string_view name, std::string_view value,
                              std::vector<std::string_view> synonyms, std::string_view description);

Setting constant_setting(std::string_view name, std::string_view value,
                         std::string_view description);

// Throws 22023, with the choices as its hint, unless `text` is one of them.
std::size_t find_choice(std::string_view name, std::string_view text,
                        const std::vector<std::string_view>& choices);

// `choices` are in the order of the enumerators.
template <typename Enum, typename Owner>
Setting choice_setting(std::string_view name, Enum Owner::* field,
                       const std::vector<std::string_view>& choices, std::string_view description) {
  Setting setting{.name = name, .description = description, .type = "enum", .choices = choices};
  setting.assign = [=](SettingValues& values, std::string_view text) {
    values.*field = static_cast<Enum>(find_choice(name, text, choices));
  };
  setting.show = [=](const SettingValues& values) {
    return std::string(choices[static_cast<std::size_t>(values.*field)]);
  };
  return setting;
}

}  // namespace sw
