// The command line: reads the flags, and runs the command that they name.
#include <cstdio>
#include <cstdlib>

#include <CLI/CLI.hpp>

#include "cli/serve.h"
#include "server/failure.h"

namespace {

void add_serve_command(CLI::App& app, sw::ServeOptions& options) {
  CLI::App* serve = app.add_subcommand("serve", "Serve a data folder to PostgreSQL clients");
  serve->add_option("DIR", options.directory, "The data folder, created on first use")->required();
  serve->add_option("--port", options.port, "The TCP port; 0 picks a free one")
      ->capture_default_str();
  serve->add_option("--listen", options.address, "The IP address to listen on")
      ->type_name("ADDR")
      ->capture_default_str();
  serve->add_option("--auth", options.authentication, "How clients prove who they are")
      ->check(CLI::IsMember({"trust"}))
      ->capture_default_str();
  serve
      ->add_option("-c", options.settings, "A setting, such as shared_buffers=1GB; may be repeated")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  serve->callback([&options] { sw::serve(options); });
}

void print_failure(const sw::Diagnostic& failure) {
  fmt::print(stderr, "sapwood: {}\n", failure.message);
  if (!failure.detail.empty()) fmt::print(stderr, "{}\n", failure.detail);
  if (!failure.hint.empty()) fmt::print(stderr, "{}\n", failure.hint);
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("A transactional SQL database that speaks PostgreSQL's protocol.", "sapwood");
  app.set_version_flag("--version", "sapwood " SAPWOOD_VERSION);
  app.require_subcommand(1);
  sw::ServeOptions serve_options;
  add_serve_command(app, serve_options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  } catch (const std::exception& error) {
    print_failure(sw::diagnose(error));
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
