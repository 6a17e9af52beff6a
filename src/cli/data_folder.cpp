#include "cli/data_folder.h"

#include <csignal>
#include <cstdlib>

#include <sapwood/error.h>
#include <sys/resource.h>

#include "api/internals.h"
#include "base/scope_exit.h"
#include "base/sql_error.h"
#include "cli/settings_flag.h"

namespace sw {
namespace {

sapwood::Database open_data_folder(const std::string& directory,
                                   const std::vector<std::string>& settings) {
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

}  // namespace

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

int run_in_data_folder(const std::string& directory, const std::vector<std::string>& settings,
                       FunctionRef<bool(sapwood::Database&)> work) {
  prepare_process();
  sapwood::Database database = open_data_folder(directory, settings);
  ScopeExit on_failure([&] { sapwood::Internals::abandon(database); });
  if (!work(database)) return EXIT_FAILURE;
  on_failure.dismiss();
  database.close();
  return EXIT_SUCCESS;
}

}  // namespace sw
