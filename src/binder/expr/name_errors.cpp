#include "binder/expr/name_errors.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sw {
namespace {

constexpr std::size_t kMaxTypoDistance = 3;

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> costs(to.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t i = 1; i <= to.size(); ++i) {
      const std::size_t substitution = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(costs[i], std::min({substitution, costs[i] + 1, costs[i - 1] + 1}));
    }
  }
  return costs.back();
}

std::string hint_for_column(const Scope& scope, const FromRange* qualifier, std::string_view name) {
  std::size_t best = kMaxTypoDistance;
  std::vector<std::string> nearest;
  for (const Scope* level = &scope; level != nullptr; level = level->parent) {
    for (const FromRange& range : level->ranges) {
      if (range.name.empty()) continue;
      const std::size_t penalty = qualifier ? edit_distance(qualifier->name, range.name) : 0;
      for (const RangeColumn& column : range.columns) {
        const std::size_t distance = edit_distance(name, column.name);
        if (distance + penalty == 0) {
          return fmt::format(
              "There is a column named \"{}\" in table \"{}\", but it cannot be referenced from "
              "this part of the query.",
              name, range.name);
        }
        if (distance > name.size() / 2 || distance + penalty > best) continue;
        if (distance + penalty < best) nearest.clear();
        best = distance + penalty;
        nearest.push_back(fmt::format("the column \"{}.{}\"", range.name, column.name));
      }
    }
  }
  if (nearest.empty() || nearest.size() > 2) return {};
  const std::string other = nearest.size() == 2 ? " or " + nearest.back() : "";
  return fmt::format("Perhaps you meant to reference {}{}.", nearest.front(), other);
}

std::string invalid_range_reference(std::string_view name) {
  return fmt::format("invalid reference to FROM-clause entry for table \"{}\"", name);
}

std::string out_of_sight_hint(std::string_view name) {
  return fmt::format(
      "There is an entry for table \"{}\", but it cannot be referenced from this part of the "
      "query.",
      name);
}

}  // namespace

SqlError missing_column_error(const Scope& scope, const FromRange* qualifier, std::string_view name,
                              int offset) {
  std::string message = qualifier != nullptr
                            ? fmt::format("column {}.{} does not exist", qualifier->name, name)
                            : fmt::format("column \"{}\" does not exist", name);
  return SqlError(SqlState::kUndefinedColumn, std::move(message))
      .hint(hint_for_column(scope, qualifier, name))
      .at(offset);
}

SqlError missing_range_error(const Scope& scope, std::string_view name, int offset) {
  for (const Scope* level = &scope; level != nullptr; level = level->parent) {
    for (const FromRange& range : level->ranges) {
      if (range.name != name && range.hidden_name != name) continue;
      return SqlError(SqlState::kUndefinedTable, invalid_range_reference(name))
          .hint(range.name == name
                    ? out_of_sight_hint(name)
                    : fmt::format("Perhaps you meant to reference the table alias \"{}\".",
                                  range.name))
          .at(offset);
    }
  }
  return SqlError(SqlState::kUndefinedTable,
                  fmt::format("missing FROM-clause entry for table \"{}\"", name))
      .at(offset);
}

SqlError off_limits_error(const FromRange& range, int offset) {
  SqlError error(SqlState::kInvalidColumnReference, invalid_range_reference(range.name));
  if (range.is_nullable) {
    error.detail("The combining JOIN type must be INNER or LEFT for a LATERAL reference.");
  } else {
    error.hint(out_of_sight_hint(range.name));
  }
  return error.at(offset);
}

}  // namespace sw
