// `sapwood check`: looks for damage in a data folder, and changes nothing in it.
#include <cstdlib>
#include <filesystem>
#include <memory>

#include <fmt/core.h>

#include "cli/subcommands.h"
#include "engine/integrity_check.h"
#include "io/file_system.h"

namespace sw {
namespace {

int check_and_report(const std::string& directory) {
  const IntegrityReport report =
      check_data_folder(posix_file_system(), directory, std::filesystem::temp_directory_path());
  for (const std::string& remark : report.remarks) fmt::print("{}\n", remark);
  for (const std::string& finding : report.findings) fmt::print("{}\n", finding);
  fmt::print("Tables checked: {}. Indexes checked: {}. {}\n", report.tables, report.indexes,
             report.findings.empty() ? "No damage was found." : "The folder is damaged.");
  return report.findings.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace

Subcommand check_subcommand() {
  const auto directory = std::make_shared<std::string>();
  return {
      .name = "check",
      .summary = "Verify every checksum, table and index of a data folder",
      .examples = "  sapwood check ./data   # exits with 1 if anything is damaged",
      .flags = {{"DIR", directory.get(), "A data folder that is not in use; it is not changed"}},
      .run = [directory] { return check_and_report(*directory); },
  };
}

}  // namespace sw
