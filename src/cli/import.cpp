// `sapwood import`.
#include <memory>

#include "cli/data_folder.h"
#include "cli/import/importer.h"
#include "cli/output.h"
#include "cli/settings_flag.h"
#include "cli/subcommands.h"

namespace sw {
namespace {

struct ImportFlags {
  std::string directory;
  std::string database = "postgres";
  ImportOptions options;
  std::vector<std::string> settings;
};

std::string describe_delimiter(char delimiter) {
  if (delimiter == CsvDialect::kNoDelimiter) return "no delimiter";
  return delimiter == '\t' ? "delimiter tab" : fmt::format("delimiter '{}'", delimiter);
}

// It says what was detected, and accounts for every line that is not in the table.
std::string describe_import(const ImportReport& report) {
  const CsvLayout& layout = report.layout;
  const std::string header = layout.header.empty()
                                 ? "no header"
                                 : fmt::format("header on line {}", layout.skipped_lines + 1);
  std::string text = fmt::format("Read as {}, {}, {}.\n", layout.dialect.encoding,
                                 describe_delimiter(layout.dialect.delimiter), header);
  if (layout.is_header_assumed) text += "If that line is data, load again with --header no.\n";
  for (const SkippedLines& lines : report.skipped) text += lines.sentence() + '\n';
  if (!report.new_columns.empty()) {
    text += fmt::format("Created {} ({}).\n", report.table, report.new_columns);
  }
  for (const std::string& remark : report.remarks) text += remark + '\n';
  return text + fmt::format("Imported {} row{} into {}.\n", report.rows,
                            report.rows == 1 ? "" : "s", report.table);
}

int run_import(const ImportFlags& flags) {
  return run_in_data_folder(flags.directory, flags.settings, [&](sapwood::Database& database) {
    sapwood::Connection connection = database.connect({{"database", flags.database}});
    write_output(describe_import(import_file(connection, flags.options)));
    return true;
  });
}

}  // namespace

Subcommand import_subcommand() {
  const auto flags = std::make_shared<ImportFlags>();
  ImportOptions& options = flags->options;
  return {
      .name = "import",
      .summary = "Load a CSV or TSV file into a table: every row, or none",
      .examples =
          "  sapwood import ./data trees trees.csv\n"
          "  sapwood import ./data trees changes.csv --upsert id\n"
          "  sapwood import ./data sales umsatz.csv --decimal comma --date-order dmy",
      .flags =
          {
              {"DIR", &flags->directory, "The data folder, created on first use"},
              {"TABLE", &options.table, "The table; a missing one is created"},
              {"FILE", &options.file, "The file; its layout is detected"},
              {"--upsert", &options.upsert_key, "Merge on these columns, as in id or shop,day",
               "KEY"},
              {"--encoding", &options.encoding, "Unless it is UTF-8: such as windows-1252", "NAME"},
              {"--delimiter", &options.delimiter, "One character, tab, or none", "CHAR"},
              {"--quotes",
               &options.quotes,
               "How a quote is written within quotes",
               "",
               {"auto", "double", "backslash", "none"}},
              {"--header",
               &options.header,
               "Whether a line names the columns",
               "",
               {"auto", "yes", "no"}},
              {"--skip", &options.skipped_lines, "Lines to ignore at the top", "N"},
              {"--omit-line", &options.omitted_lines, "A line to leave out; may be repeated", "N"},
              {"--omit-column", &options.omitted_columns, "A column to leave out; may be repeated",
               "HEADING"},
              {"--text", &options.text_columns, "A new column to keep as text; may be repeated",
               "HEADING"},
              {"--all-rows", &options.takes_all_rows,
               "Load even what looks like units, totals or a gap"},
              {"--decimal", &options.decimal, "The decimal mark", "", {"auto", "point", "comma"}},
              {"--date-order",
               &options.date_order,
               "What 01/02/2024 means",
               "",
               {"auto", "dmy", "mdy", "ymd"}},
              {"--first-year", &options.first_year, "The earliest year that two digits can mean",
               "YEAR"},
              {"--null", &options.nulls, "Text that means NULL, such as N/A; may be repeated",
               "TEXT"},
              {"-d,--database", &flags->database, "The database to use", "NAME"},
              settings_flag("--set", flags->settings),
          },
      .run = [flags] { return run_import(*flags); },
  };
}

}  // namespace sw
