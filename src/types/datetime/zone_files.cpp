#include "types/datetime/zone_files.h"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <system_error>

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include "base/sql_error.h"

namespace sw {
namespace {

std::string zone_folder() {
  const char* configured = std::getenv("TZDIR");
  return configured != nullptr && *configured != '\0' ? configured : "/usr/share/zoneinfo";
}

bool errno_tells_of_shortage() { return errno == EMFILE || errno == ENFILE || errno == ENOMEM; }

SqlError zones_out_of_reach() {
  return {SqlState::kInsufficientResources, fmt::format("could not read the time zone database: {}",
                                                        std::generic_category().message(errno))};
}

struct CloseZoneFolder {
  void operator()(DIR* folder) const { ::closedir(folder); }
};
using OpenZoneFolder = std::unique_ptr<DIR, CloseZoneFolder>;

// Null if it is not there.
OpenZoneFolder open_zone_folder(const std::string& prefix) {
  const std::string path = zone_folder() + '/' + prefix;
  OpenZoneFolder folder(::opendir(path.c_str()));
  if (folder == nullptr && errno_tells_of_shortage()) throw zones_out_of_reach();
  return folder;
}

}  // namespace

// Not with std::filesystem, whose iterators end the process if memory runs out.
std::vector<std::string> list_zone_files() {
  std::vector<std::string> names;
  for (std::vector<std::string> prefixes{""}; !prefixes.empty();) {
    const std::string prefix = prefixes.back();
    prefixes.pop_back();
    const OpenZoneFolder folder = open_zone_folder(prefix);
    if (folder == nullptr) continue;
    while (const dirent* entry = ::readdir(folder.get())) {
      const auto type_of_entry = [&](int flags) {
        struct stat status{};
        ::fstatat(::dirfd(folder.get()), entry->d_name, &status, flags);
        return status.st_mode & S_IFMT;
      };
      if (entry->d_name[0] == '.') continue;
      if (type_of_entry(0) == S_IFREG) {
        names.push_back(prefix + entry->d_name);
      } else if (type_of_entry(AT_SYMLINK_NOFOLLOW) == S_IFDIR) {
        prefixes.push_back(prefix + entry->d_name + '/');
      }
    }
  }
  return names;
}

std::optional<absl::TimeZone> load_zone_file(const std::string& name) {
  if (name == "UTC") return absl::UTCTimeZone();
  // Abseil never tries a name again that has failed once. So this first sees that a descriptor is
  // free, and if another thread then takes it, spells the name otherwise from there on.
  static std::atomic<int> lost_races{0};
  open_zone_folder("");
  std::string spelling = name;
  for (int i = lost_races; i > 0; --i) spelling.insert(0, "./");

  absl::TimeZone zone;
  errno = 0;
  if (absl::LoadTimeZone(spelling, &zone)) return zone;
  if (!errno_tells_of_shortage()) return std::nullopt;
  ++lost_races;
  throw zones_out_of_reach();
}

}  // namespace sw
