// The table of settings: their names, and how their values are read and shown. Immutable.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/settings/setting_values.h"

namespace sw {

// When a setting can change, in rising order of freedom.
enum class SettingScope { kNever, kAtStart, kSession, kTransaction };

struct Setting {
  std::string_view name;
  std::string_view description;
  // As pg_settings has them: "integer" and "kB".
  std::string_view type;
  std::string_view unit;
  // Throws 22023 for a bad value, and then changes nothing.
  std::function<void(SettingValues&, std::string_view)> assign;
  // As SHOW prints it: "4MB".
  std::function<std::string(const SettingValues&)> show;
  // As a count of `unit`: "4096". Empty for a setting without a unit.
  std::function<std::string(const SettingValues&)> show_in_unit;

  SettingScope scope = SettingScope::kSession;
  // Clients are told of its value when they connect and whenever it changes.
  bool is_reported = false;
  bool needs_superuser = false;
  // The least and the greatest value of a number, in `unit`.
  std::optional<std::pair<std::int64_t, std::int64_t>> bounds;
  // The values of an enum.
  std::vector<std::string_view> choices;
};

// Ordered by name.
std::span<const Setting> all_settings();

// Ignores case. Null if there is none.
const Setting* find_setting(std::string_view name);

// `moment` is kAtStart or kSession. Throws 42704, 55P02 and 22023.
void assign_setting(SettingValues& values, std::string_view name, std::string_view value,
                    SettingScope moment);

// Whether an application may invent a setting of this name.
bool is_custom_setting_name(std::string_view name);

SqlError unrecognized_setting(std::string_view name);

}  // namespace sw
