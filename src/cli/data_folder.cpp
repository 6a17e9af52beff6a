#include "cli/data_folder.h"

#include <csignal>

#include <sapwood/error.h>
#include <sys/resource.h>

#include "cli/settings_flag.h"

namespace sw {

void prepare_process() {
  // Every connection takes a descriptor, and files are reopened less often the more there are.
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

sapwood::Database open_data_folder(const std::string& directory,
                                   const std::vector<std::string>& settings) {
  prepare_process();
  sapwood::Options options;
  for (const auto& [name, value] : split_settings(settings)) options[name] = value;
  try {
    return sapwood::Database(directory, options);
  } catch (const sapwood::Error& error) {
    if (error.sqlstate() != to_string(SqlState::kLockFileExists)) throw;
    throw SqlError(SqlState::kLockFileExists, error.what())
        .hint("If a server is running on it, connect with psql, or stop the server first.");
  }
}

}  // namespace sw
