// PostgreSQL's settings that tune what Sapwood does otherwise, or not at all. Their values are
// checked and shown, and have no effect.
#pragma once

#include <vector>

#include "engine/settings/setting.h"

namespace sw {

std::vector<Setting> tuning_settings();

}  // namespace sw
