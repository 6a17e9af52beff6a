// The statements and kinds of object that Sapwood lacks. They are known by their leading words.
// Where a rule reads what follows, a mistake in it is a syntax error; otherwise it is skipped.
#include <absl/strings/ascii.h>

#include "parser/grammar/grammar.h"
#include "parser/token_value.h"

namespace sw::grammar {
namespace {

using MissingRule = void (*)(Parser&);

void skip_statement(Parser& p) { p.skip_statement(); }

constexpr Choice<MissingRule> kMissingStatements[] = {
    {"cluster", cluster},
    {"import foreign schema", skip_statement},
    {"load", skip_statement},
    {"security label", skip_statement},
};

// How DROP and COMMENT name an object.
struct Naming {
  MissingRule read = nullptr;
  bool drops_several = false;
};

constexpr Naming kSimple{[](Parser& p) { name(p); }, true};
constexpr Naming kSingle{kSimple.read};
constexpr Naming kQualified{[](Parser& p) { object_name(p); }, true};
constexpr Naming kOnRelation{[](Parser& p) {
  name(p);
  p.expect("on");
  object_name(p);
}};
constexpr Naming kOfMethod{[](Parser& p) {
  object_name(p);
  p.expect("using");
  name(p);
}};
constexpr Naming kOfLanguage{[](Parser& p) {
  p.expect("for");
  type_name(p);
  p.expect("language");
  name(p);
}};

// A null rule means that there is no such statement.
struct MissingKind {
  Phrase words;
  Naming naming;
  MissingRule create = skip_statement;
  MissingRule alter = skip_statement;
  bool is_replaceable = false;
};

constexpr bool kReplaceable = true;

// A phrase precedes those that it starts with.
constexpr MissingKind kMissingKinds[] = {
    {"access method", kSimple, skip_statement, nullptr},
    {"assertion", {}, skip_statement, nullptr},
    {"collation", kQualified, create_collation, alter_collation},
    {"conversion", kQualified},
    {"default conversion", {}, skip_statement, nullptr},
    {"event trigger", kSimple},
    {"foreign data wrapper", kSimple},
    {"foreign table", kQualified},
    {"language", kSimple, skip_statement, skip_statement, kReplaceable},
    {"large object", {}, nullptr},
    {"operator class", kOfMethod},
    {"operator family", kOfMethod},
    {"policy", kOnRelation, create_policy, alter_policy},
    {"procedural language", kSimple, skip_statement, skip_statement, kReplaceable},
    {"publication", kSimple, create_publication, alter_publication},
    {"rule", kOnRelation, skip_statement, skip_statement, kReplaceable},
    {"server", kSimple},
    {"subscription", kSingle, create_subscription, alter_subscription},
    {"tablespace", kSingle},
    {"text search parser", kQualified, create_search_object},
    {"text search template", kQualified, create_search_object},
    {"transform", kOfLanguage, skip_statement, nullptr, kReplaceable},
    {"trusted language", {}, skip_statement, nullptr, kReplaceable},
    {"trusted procedural language", {}, skip_statement, nullptr, kReplaceable},
};

std::string in_capitals(const Phrase& words) {
  return absl::AsciiStrToUpper(std::string(words.text()));
}

const MissingKind& missing_kind(Parser& p, bool (*takes)(const MissingKind&)) {
  for (const MissingKind& kind : kMissingKinds) {
    if (takes(kind) && p.accept(kind.words)) return kind;
  }
  p.fail();
}

// Reads the words of one of the kinds that `verb` takes, and refuses the statement.
const MissingKind& refused_kind(Parser& p, std::string_view verb,
                                bool (*takes)(const MissingKind&)) {
  const MissingKind& kind = missing_kind(p, takes);
  p.refuse(fmt::format("{} {}", verb, in_capitals(kind.words)));
  return kind;
}

// As DropLackedObjects has it.
std::string dropped_name(Parser& p, const Naming& naming) {
  std::size_t last = 0;
  while (p.at(".", last + 1)) last += 2;
  const int start = p.offset();
  const bool is_named = at_name(p, last);
  const std::string bare = is_named ? name_value(p.token(last), p.peek(last).offset) : "";
  naming.read(p);
  return is_named ? bare : std::string(p.text().substr(start, p.end_of_previous() - start));
}

bool has_naming(const MissingKind& kind) { return kind.naming.read != nullptr; }

}  // namespace

void missing_statement(Parser& p) {
  for (const auto& [words, read] : kMissingStatements) {
    if (!p.accept(words)) continue;
    p.refuse(in_capitals(words));
    return read(p);
  }
  if (!p.accept_word("repack")) p.fail();
  p.refuse_statement("REPACK");
}

void create_missing_object(Parser& p) {
  refused_kind(p, "CREATE", [](const MissingKind& kind) {
    return kind.create != nullptr;
  }).create(p);
}

void replace_missing_object(Parser& p) {
  refused_kind(p, "CREATE OR REPLACE", [](const MissingKind& kind) {
    return kind.is_replaceable;
  }).create(p);
}

void alter_missing_object(Parser& p) {
  refused_kind(p, "ALTER", [](const MissingKind& kind) { return kind.alter != nullptr; }).alter(p);
}

ast::DropLackedObjects drop_missing_object(Parser& p) {
  const bool may_cascade = !p.at("tablespace");
  const MissingKind& kind = missing_kind(p, has_naming);
  if (!p.accept("if exists")) p.refuse("DROP " + in_capitals(kind.words));
  ast::DropLackedObjects dropped{.kind = std::string(kind.words.text())};
  do {
    dropped.names.push_back(dropped_name(p, kind.naming));
  } while (kind.naming.drops_several && p.accept(","));
  if (may_cascade) cascade_clause(p);
  return dropped;
}

void commented_missing_object(Parser& p) {
  if (p.accept("large object")) {
    p.refuse("COMMENT ON LARGE OBJECT");
    signed_number(p);
  } else {
    refused_kind(p, "COMMENT ON", has_naming).naming.read(p);
  }
}

bool accept_relocation(Parser& p) {
  if (p.accept("owner to")) {
    role_name(p);
  } else if (p.accept("rename to") || p.accept("set schema")) {
    name(p);
  } else {
    return false;
  }
  return true;
}

bool accept_extension_dependency(Parser& p) {
  const int offset = p.offset();
  if (!p.accept("depends on extension") && !p.accept("no depends on extension")) return false;
  p.refuse("DEPENDS ON EXTENSION", offset);
  name(p);
  return true;
}

}  // namespace sw::grammar
