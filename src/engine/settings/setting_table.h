#pragma once

#include <vector>

#include "engine/settings/setting.h"

namespace sw {

// Every setting, in no order. A new one is a field in SettingValues and a row here.
std::vector<Setting> make_setting_table();

}  // namespace sw
