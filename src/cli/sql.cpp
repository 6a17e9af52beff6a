// `sapwood sql`.
#include <memory>

#include <fmt/format.h>
#include <unistd.h>

#include "cli/data_folder.h"
#include "cli/output.h"
#include "cli/settings_flag.h"
#include "cli/shell/shell.h"
#include "cli/subcommands.h"

namespace sw {
namespace {

struct SqlFlags {
  std::string directory;
  std::vector<std::string> commands;
  std::string format = "aligned";
  ShellOptions shell;
  std::vector<std::string> settings;
};

std::unique_ptr<LineSource> open_shell_input(const SqlFlags& flags) {
  const std::string& file = flags.shell.script_name;
  if (!flags.commands.empty()) {
    if (!file.empty()) throw SqlError(SqlState::kSyntaxError, "give either -c or -f, not both");
    // The line ends close a comment or a backslash command.
    return lines_of_text(fmt::to_string(fmt::join(flags.commands, "\n;\n")));
  }
  if (!file.empty()) return lines_of_file(file);
  const bool is_terminal = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
  return is_terminal ? lines_of_terminal() : lines_of_file("-");
}

int run_shell(SqlFlags& flags) {
  flags.shell.format = output_format_named(flags.format);
  const std::unique_ptr<LineSource> input = open_shell_input(flags);

  return run_in_data_folder(flags.directory, flags.settings, [&](sapwood::Database& database) {
    if (input->is_interactive()) {
      write_output(fmt::format("Sapwood {}. Type \\? for help.\n", sapwood::version()));
    }
    return Shell(database, *input, flags.shell).run();
  });
}

}  // namespace

Subcommand sql_subcommand() {
  const auto flags = std::make_shared<SqlFlags>();
  return {
      .name = "sql",
      .summary = "Run SQL on a data folder, without a server",
      .examples =
          "  sapwood sql ./data                 # a prompt; \\? lists its commands\n"
          "  sapwood sql ./data -f schema.sql   # stops at the first error\n"
          "  sapwood sql ./data --format json -c 'SELECT * FROM trees'",
      .flags =
          {
              {"DIR", &flags->directory, "The data folder, created on first use"},
              {"-c,--command", &flags->commands, "Run this and exit; may be repeated", "SQL"},
              {"-f,--file", &flags->shell.script_name, "Run this file and exit", "FILE"},
              {"--format",
               &flags->format,
               "How results are printed",
               "",
               {"aligned", "csv", "json"}},
              {"-d,--database", &flags->shell.session.database, "The database to use", "NAME"},
              settings_flag("--set", flags->settings),
          },
      .run = [flags] { return run_shell(*flags); },
  };
}

}  // namespace sw
