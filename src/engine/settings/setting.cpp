#include "engine/settings/setting.h"

#include <algorithm>
#include <map>

#include "engine/settings/setting_table.h"
#include "engine/settings/setting_text.h"

namespace sw {
namespace {

std::vector<Setting> make_sorted_settings() {
  std::vector<Setting> settings = make_setting_table();
  std::ranges::sort(settings, {}, [](const Setting& setting) { return lower_case(setting.name); });
  return settings;
}

std::map<std::string, const Setting*> index_settings() {
  std::map<std::string, const Setting*> by_name;
  for (const Setting& setting : all_settings()) by_name[lower_case(setting.name)] = &setting;
  return by_name;
}

SqlError unchangeable_setting(const Setting& setting) {
  const bool needs_restart = setting.scope == SettingScope::kAtStart;
  return {SqlState::kCantChangeRuntimeParam,
          fmt::format("parameter \"{}\" cannot be changed{}", setting.name,
                      needs_restart ? " without restarting the server" : "")};
}

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> settings = make_sorted_settings();
  return settings;
}

const Setting* find_setting(std::string_view name) {
  static const std::map<std::string, const Setting*> by_name = index_settings();
  const auto found = by_name.find(lower_case(name));
  return found == by_name.end() ? nullptr : found->second;
}

void assign_setting(SettingValues& values, std::string_view name, std::string_view value,
                    SettingScope moment) {
  if (const Setting* setting = find_setting(name)) {
    if (setting->scope < moment) throw unchangeable_setting(*setting);
    setting->assign(values, value);
  } else if (is_custom_setting_name(name)) {
    values.text_values[lower_case(name)] = value;
  } else {
    throw unrecognized_setting(name);
  }
}

bool is_custom_setting_name(std::string_view name) {
  return name.find('.') != std::string_view::npos && !name.starts_with('.') && !name.ends_with('.');
}

SqlError unrecognized_setting(std::string_view name) {
  return {SqlState::kUndefinedObject,
          fmt::format("unrecognized configuration parameter \"{}\"", name)};
}

}  // namespace sw
