// The system's IANA database, which is under TZDIR or /usr/share/zoneinfo.
//
// Callers keep these answers for the life of the process. So a lack of descriptors or memory throws
// 53000, and never passes for a zone that does not exist.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <absl/time/time.h>

namespace sw {

// Such as "Europe/Oslo". Empty if there is no database.
std::vector<std::string> list_zone_files();

// Nullopt if the file holds no zone. Requires: `name` is listed, because any path would be opened.
std::optional<absl::TimeZone> load_zone_file(const std::string& name);

}  // namespace sw
