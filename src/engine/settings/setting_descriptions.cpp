#include "engine/settings/setting_descriptions.h"

#include <array>
#include <string>

namespace sw {
namespace {

// In the order of the enumerators.
constexpr std::array kScopeNames{"internal", "postmaster", "user", "user"};

SettingDescription describe_setting(const Setting& setting, const SessionSettings& session,
                                    const SettingValues& server) {
  const auto& show = setting.show_in_unit ? setting.show_in_unit : setting.show;
  SettingDescription row{.name = std::string(setting.name),
                         .value = show(session.values()),
                         .unit = std::string(setting.unit),
                         .description = std::string(setting.description),
                         .type = std::string(setting.type),
                         .context = setting.needs_superuser
                                        ? "superuser"
                                        : kScopeNames[static_cast<std::size_t>(setting.scope)],
                         .default_value = show(session.defaults()),
                         .built_in_value = show(SettingValues()),
                         .choices = {setting.choices.begin(), setting.choices.end()}};
  if (setting.bounds) {
    row.min_value = std::to_string(setting.bounds->first);
    row.max_value = std::to_string(setting.bounds->second);
  }

  // The last step that made a difference.
  if (row.value != row.default_value) {
    row.source = "session";
  } else if (row.value != show(server)) {
    row.source = "client";
  } else {
    row.source = row.value != row.built_in_value ? "command line" : "default";
  }
  return row;
}

}  // namespace

std::vector<SettingDescription> describe_settings(const SessionSettings& session,
                                                  const SettingValues& server) {
  std::vector<SettingDescription> rows;
  for (const Setting& setting : all_settings()) {
    rows.push_back(describe_setting(setting, session, server));
  }
  return rows;
}

}  // namespace sw
