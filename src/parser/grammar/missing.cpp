// The statements and kinds of object that Sapwood lacks. They are known by their leading words.
#include <absl/strings/ascii.h>

#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

constexpr Phrase kMissingStatements[] = {
    "call",           "cluster", "do", "import foreign schema", "load", "refresh materialized view",
    "security label",
};

struct MissingKind {
  Phrase words;
  // The verbs that it may follow, each with a comma after it.
  std::string_view verbs = "CREATE,ALTER,DROP,COMMENT ON,";
};

constexpr std::string_view kReplaceable = "CREATE,CREATE OR REPLACE,ALTER,DROP,COMMENT ON,";

// A phrase precedes those that it starts with.
constexpr MissingKind kMissingKinds[] = {
    {"access method", "CREATE,DROP,COMMENT ON,"},
    {"aggregate", kReplaceable},
    {"assertion", "CREATE,"},
    {"cast", "CREATE,DROP,COMMENT ON,"},
    {"collation"},
    {"constraint trigger", "CREATE,CREATE OR REPLACE,"},
    {"conversion"},
    {"default conversion", "CREATE,"},
    {"event trigger"},
    {"foreign data wrapper"},
    {"foreign table"},
    {"function", kReplaceable},
    {"language", kReplaceable},
    {"large object", "ALTER,COMMENT ON,"},
    {"materialized view"},
    {"operator class"},
    {"operator family"},
    {"operator"},
    {"policy"},
    {"procedural language", kReplaceable},
    {"procedure", kReplaceable},
    {"publication"},
    {"routine", "ALTER,DROP,COMMENT ON,"},
    {"rule", kReplaceable},
    {"server"},
    {"statistics"},
    {"subscription"},
    {"system", "ALTER,"},
    {"tablespace"},
    {"text search configuration"},
    {"text search dictionary"},
    {"text search parser"},
    {"text search template"},
    {"transform", "CREATE,CREATE OR REPLACE,DROP,COMMENT ON,"},
    {"trigger", kReplaceable},
    {"trusted language", "CREATE,CREATE OR REPLACE,"},
    {"trusted procedural language", "CREATE,CREATE OR REPLACE,"},
};

}  // namespace

void missing_statement(Parser& p) {
  for (const Phrase& words : kMissingStatements) {
    if (p.accept(words))
      return p.refuse_statement(absl::AsciiStrToUpper(std::string(words.text())));
  }
  p.fail();
}

void missing_object(Parser& p, std::string_view verb) {
  const std::string listed_verb = fmt::format("{},", verb);
  for (const auto& [words, verbs] : kMissingKinds) {
    if (verbs.find(listed_verb) == std::string_view::npos || !p.accept(words)) continue;
    return p.refuse_statement(
        fmt::format("{} {}", verb, absl::AsciiStrToUpper(std::string(words.text()))));
  }
  p.fail();
}

}  // namespace sw::grammar
