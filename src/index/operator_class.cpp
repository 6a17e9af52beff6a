#include "index/operator_class.h"

#include "base/sql_error.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

// The word before "_ops" in the name of the type's default class.
std::string_view class_stem(const Type& type) {
  switch (type.category()) {
    case TypeCategory::kArray:
      return "array";
    case TypeCategory::kEnum:
      return "enum";
    case TypeCategory::kRange:
      return "range";
    default:
      return type.name();
  }
}

// Empty if `name` is not of the usual form.
std::string_view stem_of_class(std::string_view name) {
  for (const std::string_view text_class : {"text", "varchar", "bpchar"}) {
    if (name == std::string(text_class) + "_pattern_ops") return text_class;
  }
  constexpr std::string_view kEnding = "_ops";
  return name.ends_with(kEnding) ? name.substr(0, name.size() - kEnding.size()) : "";
}

bool is_text_stem(std::string_view stem) { return stem == "text" || stem == "varchar"; }

bool is_known_stem(std::string_view stem) {
  if (stem == "array" || stem == "enum" || stem == "range") return true;
  const Type* type = find_builtin_type(stem);
  return type != nullptr && type->is_ordered();
}

}  // namespace

void validate_scalar_operator_class(const IndexColumn& column, std::string_view method) {
  const Type& type = *column.key.type;
  const std::string& name = column.operator_class;
  if (name.empty()) {
    if (type.is_ordered()) return;
    throw SqlError(
        SqlState::kUndefinedObject,
        fmt::format("data type {} has no default operator class for access method \"{}\"",
                    type.display_name(), method))
        .hint(
            "You must specify an operator class for the index or define a default operator class "
            "for the data type.");
  }

  const std::string_view stem = stem_of_class(name);
  if (!is_known_stem(stem)) {
    throw SqlError(
        SqlState::kUndefinedObject,
        fmt::format("operator class \"{}\" does not exist for access method \"{}\"", name, method));
  }
  const bool fits = stem == class_stem(type) || (is_text_stem(stem) && is_text_stem(type.name()));
  if (!fits || !type.is_ordered()) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("operator class \"{}\" does not accept data type {}", name,
                               type.display_name()));
  }
}

}  // namespace sw
