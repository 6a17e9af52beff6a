// The flag that gives a setting, as in `--set shared_buffers=1GB`.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/subcommand.h"
#include "engine/settings/setting_values.h"

namespace sw {

CommandFlag settings_flag(std::string name, std::vector<std::string>& assignments);

// Both throw if an assignment is not "name=value". The second also checks names and values.
std::vector<std::pair<std::string, std::string>> split_settings(
    const std::vector<std::string>& assignments);
SettingValues read_settings(const std::vector<std::string>& assignments);

}  // namespace sw
