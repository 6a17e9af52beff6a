#include "system_views/routine_names.h"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "catalog/catalog_session.h"
#include "catalog/entries/routine_entry.h"
#include "catalog/extensions.h"
#include "catalog/identifier_list.h"
#include "expr/function.h"
#include "system_views/builtin_numbers.h"
#include "system_views/catalog_names.h"
#include "types/builtin_types.h"
#include "types/quoting.h"

namespace sw {
namespace {

bool names_operators(Oid reg_type) {
  return reg_type == type_oid::kRegoper || reg_type == type_oid::kRegoperator;
}

bool has_signature(Oid reg_type) {
  return reg_type == type_oid::kRegprocedure || reg_type == type_oid::kRegoperator;
}

// "text,integer", with NONE for what a prefix operator lacks.
std::string parameter_list_of(CatalogSession& catalog, const Function& function) {
  std::vector<std::string> names;
  if (function.is_operator && function.parameters.size() == 1) names.emplace_back("NONE");
  if (const auto entry = catalog.snapshot()->find<CallableEntry>(function.oid)) {
    for (const ColumnType type : entry->input_types())
      names.push_back(visible_name_of(catalog, type));
  } else {
    for (const Type* type : function.parameters) names.push_back(type->display_name());
  }
  return fmt::format("{}", fmt::join(names, ","));
}

// The same, of what a user wrote between the parentheses.
std::string normal_parameter_list(CatalogSession& catalog, std::string_view written) {
  std::vector<std::string> names;
  for (const auto part : absl::StrSplit(std::string(written), ',', absl::SkipWhitespace())) {
    const std::string name(absl::StripAsciiWhitespace(part));
    names.push_back(absl::AsciiStrToUpper(name) == "NONE"
                        ? "NONE"
                        : visible_type_name(catalog, CatalogNames(catalog).find_object(
                                                         type_oid::kRegtype, name)));
  }
  return fmt::format("{}", fmt::join(names, ","));
}

}  // namespace

bool names_routines(Oid reg_type) {
  return reg_type == type_oid::kRegproc || names_operators(reg_type) || has_signature(reg_type);
}

Oid find_routine(CatalogSession& catalog, Oid reg_type, std::string_view text) {
  const bool is_operator = names_operators(reg_type);
  std::string_view name = text;
  std::optional<std::string> parameters;
  if (has_signature(reg_type)) {
    const std::size_t open = text.find('(');
    const std::size_t close = text.find_last_not_of(' ');
    if (open == std::string_view::npos || text[close] != ')') {
      throw SqlError(SqlState::kInvalidTextRepresentation, "expected types in parentheses");
    }
    name = text.substr(0, open);
    parameters = normal_parameter_list(catalog, text.substr(open + 1, close - open - 1));
  }
  const std::vector<std::string> parts = split_dotted_name(name, 2);

  std::vector<Oid> found;
  const std::string schema = parts.size() == 1 ? "" : parts.front();
  if (schema.empty() || schema == "pg_catalog") {
    for (const InputRoutine& routine : kInputRoutines) {
      const bool fits = !parameters || *parameters == routine.parameters;
      if (!is_operator && routine.name == parts.back() && fits) found.push_back(routine.oid);
    }
  }
  const std::vector<const Function*> overloads = catalog.find_routines(schema, parts.back());
  const CatalogSnapshotPtr keeps_them = catalog.snapshot();
  // An overload hides those of later schemas that have the same parameters.
  std::set<std::string> lists;
  for (const Function* function : overloads) {
    if (function->is_operator != is_operator) continue;
    const std::string list = parameter_list_of(catalog, *function);
    if (lists.insert(list).second && parameters.value_or(list) == list)
      found.push_back(function->oid);
  }
  if (found.size() == 1) return found.front();
  const std::string_view noun = is_operator ? "operator" : "function";
  if (found.empty()) {
    throw SqlError(SqlState::kUndefinedFunction,
                   fmt::format("{} \"{}\" does not exist", noun, text));
  }
  throw SqlError(SqlState::kAmbiguousFunction,
                 fmt::format("more than one {} named \"{}\"", noun, text));
}

std::string routine_name(CatalogSession& catalog, Oid reg_type, Oid routine) {
  const auto spell = [&](const std::string& name, std::string_view parameters) {
    return has_signature(reg_type) ? fmt::format("{}({})", name, parameters) : name;
  };
  const auto* input = std::ranges::find(kInputRoutines, routine, &InputRoutine::oid);
  if (input != std::end(kInputRoutines) && !names_operators(reg_type)) {
    return spell(std::string(input->name), input->parameters);
  }
  const CatalogSnapshotPtr keeps_it = catalog.latest();
  const Function* function = catalog.find_routine(routine);
  if (function == nullptr || function->is_operator != names_operators(reg_type)) return "";
  std::string name = function->is_operator ? function->name : quote_identifier(function->name);
  const ObjectPtr schema = catalog.snapshot()->find(schema_of(catalog, *function));
  if (schema == nullptr) return "";
  if (!catalog.is_visible(*function)) {
    name.insert(0, quote_identifier(schema->name) + ".");
  }
  return spell(name, parameter_list_of(catalog, *function));
}

}  // namespace sw
