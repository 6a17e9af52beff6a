#include "index/validation.h"

#include "index/extension_classes.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

// The word before "_ops" in the name of the type's default class.
std::string_view class_stem(const Type& type) {
  switch (type.category()) {
    case TypeCategory::kArray:
      return "array";
    case TypeCategory::kComposite:
      return "record";
    case TypeCategory::kEnum:
      return "enum";
    case TypeCategory::kRange:
      return type.is_range() ? "range" : "multirange";
    default:
      return type.name();
  }
}

// Empty if `name` is not of the usual form.
std::string_view stem_of_class(std::string_view name, std::string_view ending) {
  for (const std::string_view text_class : {"text", "varchar", "bpchar"}) {
    if (name == std::string(text_class) + "_pattern_ops") return text_class;
  }
  return name.ends_with(ending) ? name.substr(0, name.size() - ending.size()) : "";
}

bool is_text_stem(std::string_view stem) { return stem == "text" || stem == "varchar"; }

bool is_known_stem(std::string_view stem) {
  if (stem == "array" || stem == "enum" || stem == "range" || stem == "multirange") return true;
  const Type* type = find_builtin_type(stem);
  return type != nullptr && type->is_ordered();
}

}  // namespace

SqlError not_supported_by(std::string_view method, std::string_view feature) {
  return {SqlState::kFeatureNotSupported,
          fmt::format("access method \"{}\" does not support {}", method, feature)};
}

void refuse_ordering_features(const IndexShape& shape, std::string_view method) {
  if (shape.unique) throw not_supported_by(method, "unique indexes");
  for (const IndexColumn& column : shape.keys) {
    if (column.key.descending) throw not_supported_by(method, "ASC/DESC options");
    if (column.key.nulls_first) throw not_supported_by(method, "NULLS FIRST/LAST options");
  }
}

void refuse_btree_features(const IndexShape& shape, std::string_view method) {
  refuse_ordering_features(shape, method);
  if (!shape.included.empty()) throw not_supported_by(method, "included columns");
}

void refuse_too_many_columns(const IndexShape& shape) {
  constexpr std::size_t kMaxColumns = 32;
  if (shape.keys.size() <= kMaxColumns) return;
  throw SqlError(SqlState::kTooManyColumns,
                 fmt::format("cannot use more than {} columns in an index", kMaxColumns));
}

SqlError no_default_operator_class(const IndexColumn& column, std::string_view method) {
  return SqlError(SqlState::kUndefinedObject,
                  fmt::format("data type {} has no default operator class for access method \"{}\"",
                              column.key.type->display_name(), method))
      .hint(
          "You must specify an operator class for the index or define a default operator class "
          "for the data type.");
}

SqlError operator_class_mismatch(const IndexColumn& column) {
  return {SqlState::kDatatypeMismatch,
          fmt::format("operator class \"{}\" does not accept data type {}", column.operator_class,
                      column.key.type->display_name())};
}

void validate_scalar_operator_class(const IndexColumn& column, std::string_view method,
                                    std::string_view ending, std::string_view beginning) {
  const Type& type = *column.key.type;
  const std::string_view name = column.operator_class;
  if (name.empty()) {
    if (type.is_ordered()) return;
    throw no_default_operator_class(column, method);
  }

  const ExtensionClass* named = extension_class_of(method, column);
  if (named != nullptr && extension_of(named->type->oid()) != nullptr) {
    if (named->type != &type) throw operator_class_mismatch(column);
    return;
  }
  const std::string_view stem =
      name.starts_with(beginning) ? stem_of_class(name.substr(beginning.size()), ending) : "";
  if (!is_known_stem(stem)) {
    throw SqlError(
        SqlState::kUndefinedObject,
        fmt::format("operator class \"{}\" does not exist for access method \"{}\"", name, method));
  }
  const bool fits = stem == class_stem(type) || (is_text_stem(stem) && is_text_stem(type.name()));
  if (!fits || !type.is_ordered()) throw operator_class_mismatch(column);
}

void validate_option(std::string_view name, int value, int min, int max) {
  if (value >= min && value <= max) return;
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format("value {} out of bounds for option \"{}\"", value, name))
      .detail(fmt::format("Valid values are between \"{}\" and \"{}\".", min, max));
}

void validate_fillfactor(const IndexOptions& options) {
  if (options.fillfactor) validate_option("fillfactor", *options.fillfactor, 10, 100);
}

void refuse_fillfactor(const IndexOptions& options) {
  if (!options.fillfactor) return;
  throw SqlError(SqlState::kInvalidParameterValue, "unrecognized parameter \"fillfactor\"");
}

}  // namespace sw
