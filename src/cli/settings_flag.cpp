#include "cli/settings_flag.h"

#include "engine/settings/setting.h"

namespace sw {

CommandFlag settings_flag(std::string name, std::vector<std::string>& assignments) {
  return {std::move(name), &assignments, "A setting, such as shared_buffers=1GB; may be repeated",
          "NAME=VALUE"};
}

std::vector<std::pair<std::string, std::string>> split_settings(
    const std::vector<std::string>& assignments) {
  std::vector<std::pair<std::string, std::string>> settings;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw SqlError(SqlState::kSyntaxError, fmt::format("setting {} requires a value", assignment))
          .hint("Write it as name=value.");
    }
    settings.emplace_back(assignment.substr(0, equals), assignment.substr(equals + 1));
  }
  return settings;
}

SettingValues read_settings(const std::vector<std::string>& assignments) {
  SettingValues values;
  for (const auto& [name, value] : split_settings(assignments)) {
    assign_setting(values, name, value, SettingScope::kAtStart);
  }
  return values;
}

}  // namespace sw
