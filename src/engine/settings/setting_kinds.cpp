#include "engine/settings/setting_kinds.h"

#include <algorithm>

#include <absl/strings/numbers.h>
#include <fmt/format.h>

namespace sw {

Setting switch_setting(std::string_view name, bool SettingValues::* field,
                       std::string_view description) {
  Setting setting{.name = name, .description = description, .type = "bool"};
  setting.assign = [=](SettingValues& values, std::string_view text) {
    const std::optional<bool> is_on = parse_switch(text);
    if (!is_on) {
      throw SqlError(SqlState::kInvalidParameterValue,
                     fmt::format("parameter \"{}\" requires a Boolean value", name));
    }
    values.*field = *is_on;
  };
  setting.show = [=](const SettingValues& values) { return values.*field ? "on" : "off"; };
  return setting;
}

std::int64_t read_quantity(std::string_view name, std::string_view text, QuantityRange range) {
  const std::string_view unit = unit_name(range.unit);
  const std::optional<std::int64_t> count = parse_quantity(text, range.unit);
  if (!count) throw invalid_setting_value(name, text);
  if (*count < range.min || *count > range.max) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("{}{}{} is outside the valid range for parameter \"{}\" ({} .. {})",
                               *count, unit.empty() ? "" : " ", unit, name, range.min, range.max));
  }
  return *count;
}

Setting quantity_setting(std::string_view name, std::int64_t SettingValues::* field,
                         QuantityRange range, std::string_view description) {
  const std::string_view unit = unit_name(range.unit);
  const std::int64_t size = unit_size(range.unit);
  Setting setting{.name = name, .description = description, .type = "integer", .unit = unit};
  setting.bounds = {range.min, range.max};
  setting.assign = [=](SettingValues& values, std::string_view text) {
    values.*field = read_quantity(name, text, range) * size;
  };
  setting.show = [=](const SettingValues& values) {
    return format_quantity(values.*field / size, range.unit);
  };
  setting.show_in_unit = [=](const SettingValues& values) {
    return std::to_string(values.*field / size);
  };
  return setting;
}

Setting fraction_setting(std::string_view name, double SettingValues::* field,
                         std::string_view description) {
  Setting setting{.name = name, .description = description, .type = "real"};
  setting.bounds = {0, 1};
  setting.assign = [=](SettingValues& values, std::string_view text) {
    double number = 0;
    if (!absl::SimpleAtod(std::string(text), &number) || !(number >= 0 && number <= 1)) {
      throw invalid_setting_value(name, text).hint("It must be a number from 0 to 1.");
    }
    values.*field = number;
  };
  setting.show = [=](const SettingValues& values) { return fmt::format("{:g}", values.*field); };
  return setting;
}

Setting string_setting(std::string_view name, std::string SettingValues::* field,
                       SettingCheck check, std::string_view description) {
  Setting setting{.name = name, .description = description, .type = "string"};
  setting.assign = [field, check = std::move(check)](SettingValues& values, std::string_view text) {
    values.*field = check(text);
  };
  setting.show = [=](const SettingValues& values) { return values.*field; };
  return setting;
}

Setting kept_setting(std::string_view name, std::string_view initial, SettingCheck check,
                     std::string_view description) {
  Setting setting{.name = name, .description = description, .type = "string"};
  setting.assign = [name, check = std::move(check)](SettingValues& values, std::string_view text) {
    values.text_values.insert_or_assign(std::string(name), check(text));
  };
  setting.show = [=](const SettingValues& values) {
    const auto found = values.text_values.find(name);
    return found == values.text_values.end() ? std::string(initial) : found->second;
  };
  return setting;
}

Setting idle_switch(std::string_view name, std::string_view description, bool is_on) {
  const auto check = [name](std::string_view text) {
    const std::optional<bool> given = parse_switch(text);
    if (!given) throw invalid_setting_value(name, text);
    return std::string(*given ? "on" : "off");
  };
  Setting setting = kept_setting(name, is_on ? "on" : "off", check, description);
  setting.type = "bool";
  return setting;
}

Setting single_valued_setting(std::string_view name, std::string_view value,
                              std::vector<std::string_view> synonyms,
                              std::string_view description) {
  Setting setting = constant_setting(name, value, description);
  setting.scope = SettingScope::kSession;
  synonyms.push_back(value);
  setting.assign = [=](SettingValues&, std::string_view text) {
    const auto matches = [&](std::string_view one) { return lower_case(one) == lower_case(text); };
    if (std::ranges::none_of(synonyms, matches)) {
      throw unsupported(fmt::format("{} \"{}\"", name, text))
          .hint(fmt::format("The only value is \"{}\".", value));
    }
  };
  return setting;
}

Setting constant_setting(std::string_view name, std::string_view value,
                         std::string_view description) {
  return {.name = name,
          .description = description,
          .type = "string",
          .show = [=](const SettingValues&) { return std::string(value); },
          .scope = SettingScope::kNever};
}

std::size_t find_choice(std::string_view name, std::string_view text,
                        const std::vector<std::string_view>& choices) {
  const auto found = std::ranges::find(choices, lower_case(text));
  if (found == choices.end()) {
    throw invalid_setting_value(name, text)
        .hint(fmt::format("Available values: {}.", fmt::join(choices, ", ")));
  }
  return found - choices.begin();
}

}  // namespace sw
