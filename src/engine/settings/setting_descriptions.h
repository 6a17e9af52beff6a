// The rows of pg_settings.
#pragma once

#include <vector>

#include "catalog/server_activity.h"
#include "engine/settings/session_settings.h"

namespace sw {

// `server` is what the server was started with.
std::vector<SettingDescription> describe_settings(const SessionSettings& session,
                                                  const SettingValues& server);

}  // namespace sw
