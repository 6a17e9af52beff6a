// DROP ... IF EXISTS of a kind of object that no user can create.
#include <algorithm>

#include <absl/strings/ascii.h>

#include "commands/inner_query.h"
#include "commands/statements.h"
#include "parser/parser.h"
#include "types/quoting.h"

namespace sw {
namespace {

// Where the built-in objects of such a kind are listed.
struct BuiltInKind {
  std::string_view kind;
  std::string_view catalog;
  std::string_view name_column;
};

constexpr BuiltInKind kBuiltInKinds[] = {
    {"access method", "pg_am", "amname"},
    {"collation", "pg_collation", "collname"},
    {"language", "pg_language", "lanname"},
    {"operator class", "pg_opclass", "opcname"},
    {"procedural language", "pg_language", "lanname"},
    {"rule", "pg_rewrite", "rulename"},
    {"tablespace", "pg_tablespace", "spcname"},
    {"text search parser", "pg_ts_parser", "prsname"},
    {"text search template", "pg_ts_template", "tmplname"},
};

bool names_built_in_object(Command& command, const std::string& kind, const std::string& name) {
  const auto* listed = std::ranges::find(kBuiltInKinds, kind, &BuiltInKind::kind);
  if (listed == std::end(kBuiltInKinds)) return false;
  const std::string text =
      fmt::format("SELECT FROM pg_catalog.{} WHERE {} OPERATOR(pg_catalog.=) {}", listed->catalog,
                  listed->name_column, quote_literal(name));
  const auto query = bind_inner_query(command, *parse(text).front(), QueryAuthor::kSystem);
  return query->run(Snapshot::Age::kLatest, [](Row) {}) > 0;
}

}  // namespace

std::string execute(const ast::DropLackedObjects& statement, Command& command) {
  for (const std::string& name : statement.names) {
    if (names_built_in_object(command, statement.kind, name)) {
      throw unsupported(fmt::format("dropping the built-in {} \"{}\"", statement.kind, name));
    }
    command.notice(fmt::format("{} \"{}\" does not exist, skipping", statement.kind, name));
  }
  return "DROP " + absl::AsciiStrToUpper(statement.kind);
}

}  // namespace sw
