#include "table/constraint/violations.h"

#include <fmt/ranges.h>

namespace sw {
namespace {

constexpr SqlState kExclusionViolation = sql_state("23P01");

// As in "(room, during)=(7, [1,3))".
std::string spell_key(const TableIndex& entry, Row values, const FormatContext& format) {
  const std::vector<IndexColumn>& keys = entry.definition().shape.keys;
  std::vector<std::string> spelled(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (values[i].is_null()) {
      spelled[i] = "null";
    } else {
      keys[i].key.type->append_text(values[i], format, spelled[i]);
    }
  }
  const IndexNames names = entry.names();
  return fmt::format("({})=({})", fmt::join(names.keys, ", "), fmt::join(spelled, ", "));
}

SqlError violation_of(const TableIndex& entry, SqlState state, std::string_view before_name,
                      std::string detail) {
  const IndexNames names = entry.names();
  return SqlError(state, fmt::format("{} \"{}\"", before_name, names.index))
      .detail(std::move(detail))
      .table(names.schema, names.table)
      .constraint(names.index);
}

}  // namespace

SqlError unique_violation(const TableIndex& entry, Row values, ViolationBy cause,
                          const FormatContext& format) {
  const bool by_write = cause == ViolationBy::kWrite;
  return violation_of(
      entry, SqlState::kUniqueViolation,
      by_write ? "duplicate key value violates unique constraint" : "could not create unique index",
      fmt::format("Key {} {}.", spell_key(entry, values, format),
                  by_write ? "already exists" : "is duplicated"));
}

SqlError exclusion_violation(const TableIndex& entry, Row values, Row rival_values,
                             ViolationBy cause, const FormatContext& format) {
  const bool by_write = cause == ViolationBy::kWrite;
  return violation_of(
      entry, kExclusionViolation,
      by_write ? "conflicting key value violates exclusion constraint"
               : "could not create exclusion constraint",
      fmt::format("Key {} conflicts with {} {}.", spell_key(entry, values, format),
                  by_write ? "existing key" : "key", spell_key(entry, rival_values, format)));
}

}  // namespace sw
