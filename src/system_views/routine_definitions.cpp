#include "system_views/routine_definitions.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "catalog/identifier_list.h"
#include "expr/deparse.h"
#include "rewrite/view_definition.h"
#include "system_views/catalog_names.h"
#include "types/quoting.h"

namespace sw {
namespace {

std::string_view mode_prefix(RoutineParameter::Mode mode, bool is_procedure) {
  using enum RoutineParameter::Mode;
  if (mode == kOut) return "OUT ";
  if (mode == kInOut) return "INOUT ";
  if (mode == kVariadic) return "VARIADIC ";
  return is_procedure ? "IN " : "";
}

std::string setting_clause(const LoginSetting& setting) {
  std::vector<std::string> items{setting.value};
  if (setting.name == "search_path") items = split_identifiers(setting.value, ',').value_or(items);
  if (items.empty()) items.emplace_back();
  for (std::string& item : items) item = quote_literal(item);
  return fmt::format(" SET {} TO {}\n", quote_identifier(setting.name), fmt::join(items, ", "));
}

}  // namespace

std::string RoutineWriter::type(ColumnType type) const { return visible_name_of(session_, type); }

std::string RoutineWriter::default_of(const RoutineParameter& parameter) const {
  const CatalogNames names(session_);
  return deparse(*parameter.default_value,
                 {.format = {.settings = &session_.settings(), .names = &names}});
}

std::string RoutineWriter::standard_body() const {
  const CatalogNames names(session_);
  const CatalogSnapshotPtr catalog = session_.latest();
  return standard_body_of(routine_, *catalog, {.settings = &session_.settings(), .names = &names});
}

std::string RoutineWriter::arguments(bool with_defaults) const {
  std::vector<std::string> texts;
  for (const RoutineParameter& parameter : routine_.parameters) {
    if (parameter.mode == RoutineParameter::Mode::kTable) continue;
    std::string& text =
        texts.emplace_back(mode_prefix(parameter.mode, routine_.function->is_procedure));
    if (!parameter.name.empty()) text += quote_identifier(parameter.name) + " ";
    text += type(parameter.type);
    if (with_defaults && parameter.default_value) text += " DEFAULT " + default_of(parameter);
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

std::string RoutineWriter::result() const {
  std::vector<std::string> columns;
  for (const RoutineParameter& parameter : routine_.parameters) {
    if (parameter.mode != RoutineParameter::Mode::kTable) continue;
    columns.push_back(quote_identifier(parameter.name) + " " + type(parameter.type));
  }
  if (!columns.empty()) return fmt::format("TABLE({})", fmt::join(columns, ", "));
  return (routine_.returns_set ? "SETOF " : "") + type(routine_.result);
}

// Those that are not the defaults.
std::string RoutineWriter::properties() const {
  const RoutineEntry usual;
  std::string text;
  if (routine_.volatility == Volatility::kImmutable) text += " IMMUTABLE";
  if (routine_.volatility == Volatility::kStable) text += " STABLE";
  if (routine_.parallel == 's') text += " PARALLEL SAFE";
  if (routine_.parallel == 'r') text += " PARALLEL RESTRICTED";
  if (routine_.is_strict) text += " STRICT";
  if (routine_.is_security_definer) text += " SECURITY DEFINER";
  if (routine_.is_leakproof) text += " LEAKPROOF";
  if (routine_.cost != usual.cost) text += fmt::format(" COST {:g}", routine_.cost);
  if (routine_.returns_set && routine_.rows != kUsualResultRows) {
    text += fmt::format(" ROWS {:g}", routine_.rows);
  }
  if (!text.empty()) text += '\n';
  for (const LoginSetting& setting : routine_.settings) text += setting_clause(setting);
  return text;
}

std::string RoutineWriter::definition() const {
  const std::string noun(routine_.noun());
  std::string text = fmt::format("CREATE OR REPLACE {} {}({})\n", absl::AsciiStrToUpper(noun),
                                 qualified_name_of(*session_.latest(), routine_), arguments(true));
  if (!routine_.function->is_procedure) text += fmt::format(" RETURNS {}\n", result());
  text += fmt::format(" LANGUAGE {}\n{}", language_name(routine_.language), properties());
  if (routine_.queries) return text + standard_body() + "\n";

  std::string quote = "$" + noun;
  while (routine_.source.find(quote) != std::string::npos) quote += 'x';
  return fmt::format("{0}AS {1}${2}{1}$\n", text, quote, routine_.source);
}

}  // namespace sw
