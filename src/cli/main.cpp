// The command line: reads the flags, and runs the subcommand that they name.
#include <cstdio>
#include <cstdlib>
#include <type_traits>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <sapwood/sapwood.h>

#include "cli/subcommand.h"
#include "server/failure.h"

namespace {

constexpr int kUsageStatus = 2;

void add_flag(CLI::App& app, const sw::CommandFlag& flag) {
  CLI::Option* option = std::visit(
      [&]<typename T>(T* target) {
        if constexpr (std::is_same_v<T, bool>) {
          return app.add_flag(flag.name, *target, flag.help);
        } else {
          CLI::Option* added = app.add_option(flag.name, *target, flag.help);
          if (*target != T()) added->capture_default_str();
          return added->allow_extra_args(false)->type_name(flag.value_name);
        }
      },
      flag.target);
  if (!flag.name.starts_with('-')) option->required();
  if (flag.choices.empty()) return;
  option->check(CLI::IsMember(flag.choices).description(""));
  option->type_name(fmt::to_string(fmt::join(flag.choices, "|")));
}

void print_failure(const sw::Diagnostic& failure) {
  fmt::print(stderr, "sapwood: {}\n", failure.message);
  for (const std::string* part : {&failure.detail, &failure.context, &failure.hint}) {
    if (!part->empty()) fmt::print(stderr, "{}\n", *part);
  }
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("A transactional SQL database that speaks PostgreSQL's protocol.", "sapwood");
  app.set_version_flag("--version", std::string("sapwood ") + sapwood::version());
  app.footer("Run `sapwood SUBCOMMAND --help` for its flags and examples.");
  app.require_subcommand(0, 1);

  int status = EXIT_SUCCESS;
  const std::vector<sw::Subcommand> subcommands = sw::all_subcommands();
  for (const sw::Subcommand& subcommand : subcommands) {
    CLI::App* added = app.add_subcommand(subcommand.name, subcommand.summary);
    added->footer(subcommand.examples.empty() ? "" : "Examples:\n" + subcommand.examples);
    for (const sw::CommandFlag& flag : subcommand.flags) add_flag(*added, flag);
    added->callback([&] { status = subcommand.run(); });
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? EXIT_SUCCESS : kUsageStatus;
  } catch (const sapwood::Error& error) {
    print_failure({.message = error.what(), .detail = error.detail(), .hint = error.hint()});
    return EXIT_FAILURE;
  } catch (const std::exception& error) {
    print_failure(sw::diagnose(error));
    return EXIT_FAILURE;
  }
  if (!app.get_subcommands().empty()) return status;
  fmt::print(stderr, "{}", app.help());
  return kUsageStatus;
}
