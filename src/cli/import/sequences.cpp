#include "cli/import/sequences.h"

#include <cstdint>

#include <fmt/format.h>

#include "types/quoting.h"

namespace sw {

std::optional<std::string> advance_sequence(sapwood::Connection& connection,
                                            const std::string& table, const std::string& column) {
  sapwood::Rows found = connection.query(
      "SELECT seqrelid::regclass::text, seqincrement > 0, seqmin, seqmax "
      "FROM pg_catalog.pg_sequence "
      "WHERE seqrelid = pg_catalog.pg_get_serial_sequence($1, $2)::regclass",
      table, column);
  if (!found.next()) return std::nullopt;
  const auto sequence = found.get<std::string>(0);
  const bool ascends = found.get<bool>(1);

  // It can never give a value outside its bounds, so those do not matter.
  sapwood::Rows moved = connection.query(
      fmt::format("SELECT pg_catalog.setval($3::text::regclass, furthest) "
                  "FROM {0} AS state, (SELECT pg_catalog.{1}({2})::bigint AS furthest FROM {3} "
                  "WHERE {2} BETWEEN $1::bigint AND $2::bigint) AS loaded "
                  "WHERE furthest {4} last_value OR (furthest = last_value AND NOT is_called)",
                  sequence, ascends ? "max" : "min", quote_identifier(column), table,
                  ascends ? ">" : "<"),
      found.get<std::int64_t>(2), found.get<std::int64_t>(3), sequence);
  if (!moved.next()) return std::nullopt;
  return fmt::format("Sequence {} goes on after {}.", sequence, moved.get<std::int64_t>(0));
}

}  // namespace sw
