#include "cli/serve.h"

#include <csignal>
#include <cstdio>

#include <sys/resource.h>

#include "cli/server_log.h"
#include "engine/database.h"
#include "engine/settings/setting.h"
#include "io/file_system.h"
#include "server/server.h"

namespace sw {
namespace {

SettingValues read_settings(const std::vector<std::string>& assignments) {
  SettingValues values;
  for (const std::string_view assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
      throw SqlError(SqlState::kSyntaxError, fmt::format("-c {} requires a value", assignment))
          .hint("Write it as -c name=value.");
    }
    assign_setting(values, assignment.substr(0, equals), assignment.substr(equals + 1),
                   SettingScope::kAtStart);
  }
  return values;
}

// Every connection, table and index takes a descriptor.
void raise_open_file_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Holds the signals that stop the server until sigwait() asks for them.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

}  // namespace

void serve(const ServeOptions& options) {
  SettingValues settings = read_settings(options.settings);
  const TrustAuthenticator authenticator;
  check_may_listen(options.address, authenticator);

  raise_open_file_limit();
  // A closed log pipe or a file size limit should fail a write, not end the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const sigset_t stop_signals = block_stop_signals();

  ServerLog log;
  Database database(posix_file_system(), options.directory, std::move(settings), &log);
  {
    Listener listener(options.address, options.port);
    const std::uint16_t port = listener.port();
    const Server server(database, std::move(listener), authenticator);
    fmt::print("Sapwood is ready. Connect with:\n  psql -h {} -p {} -U postgres\n", options.address,
               port);
    std::fflush(stdout);

    int signal = 0;
    sigwait(&stop_signals, &signal);
    log.notice(Severity::kLog, {.message = "shutting down"});
  }
  database.shut_down();
  log.notice(Severity::kLog, {.message = "shut down cleanly"});
}

}  // namespace sw
