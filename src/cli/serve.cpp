// `sapwood serve`.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "cli/data_folder.h"
#include "cli/server_log.h"
#include "cli/settings_flag.h"
#include "cli/subcommands.h"
#include "engine/database.h"
#include "engine/folder_claim.h"
#include "io/file_system.h"
#include "server/server.h"

namespace sw {
namespace {

struct ServeOptions {
  std::string directory;
  ServerOptions server;
  std::string authentication = "scram-sha-256";
  std::string tls;
  // Each is "name=value".
  std::vector<std::string> settings;
};

ServerOptions server_options_of(const ServeOptions& options) {
  ServerOptions server = options.server;
  if (options.authentication == "trust") server.authentication = AuthMethod::kTrust;
  if (!options.tls.empty()) server.requires_tls = options.tls == "required";
  // Not a flag, which any user could read in the list of processes.
  if (const char* password = std::getenv("SAPWOOD_PASSWORD")) server.first_password = password;
  return server;
}

// Holds the signals that the server heeds until sigwait() asks for them.
sigset_t block_server_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// Tools send SIGHUP to have a server reload, and so does a terminal that closes.
void await_stop_signal(const sigset_t& signals, ServerLog& log) {
  const Diagnostic hang_up{.message = "received SIGHUP, which changes nothing",
                           .hint = "Settings and certificates are read at start."};
  for (int signal = 0; sigwait(&signals, &signal) == 0 && signal == SIGHUP;) {
    log.notice(Severity::kLog, hang_up);
  }
}

// Prints the psql line that connects, and serves until SIGINT or SIGTERM. Requires: the process has
// no other thread yet, so that all inherit its signal mask.
int serve(const ServeOptions& options) {
  const sigset_t signals = block_server_signals();
  SettingValues settings = read_settings(options.settings);
  const ServerOptions server_options = server_options_of(options);
  check_server_options(server_options);

  prepare_process();

  ServerLog log;
  FolderClaim folder(options.directory);
  Database database(posix_file_system(), options.directory, std::move(settings), &log);
  {
    const Server server(database, server_options);
    folder.keep();
    fmt::print("Sapwood is ready. Connect with:\n");
    for (const std::string& command : server.psql_commands()) fmt::print("  {}\n", command);
    std::fflush(stdout);

    await_stop_signal(signals, log);
    log.notice(Severity::kLog, {.message = "shutting down"});
  }
  database.shut_down();
  log.notice(Severity::kLog, {.message = "shut down cleanly"});
  return EXIT_SUCCESS;
}

}  // namespace

Subcommand serve_subcommand() {
  const auto options = std::make_shared<ServeOptions>();
  return {
      .name = "serve",
      .summary = "Serve a data folder to PostgreSQL clients",
      .examples =
          "  sapwood serve ./data --port 6000 -c shared_buffers=1GB\n"
          "  SAPWOOD_PASSWORD=... sapwood serve ./data   # chooses the first password",
      .flags =
          {
              {"DIR", &options->directory, "The data folder, created on first use"},
              {"--port", &options->server.port, "The TCP port; 0 picks a free one", "PORT"},
              {"--listen", &options->server.address, "The IP address to listen on", "ADDR"},
              {"--auth",
               &options->authentication,
               "How clients prove who they are",
               "METHOD",
               {"scram-sha-256", "trust"}},
              {"--tls-cert", &options->server.tls_certificate_file,
               "The certificate chain, in PEM; turns TLS on", "FILE"},
              {"--tls-key", &options->server.tls_key_file, "The certificate's private key, in PEM",
               "FILE"},
              {"--tls",
               &options->tls,
               "Whether TCP clients must use TLS; with a certificate, required",
               "",
               {"required", "optional"}},
              settings_flag("-c,--set", options->settings),
          },
      .run = [options] { return serve(*options); },
  };
}

}  // namespace sw
