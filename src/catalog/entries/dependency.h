// The edges of the dependency graph. Each object lists its own, and CatalogSnapshot finds them from
// the other end. DROP, the checks of ALTER and pg_depend know nothing else of what needs what.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "base/ids.h"

namespace sw {

// An object, or a part of one that can be dropped by itself.
struct ObjectAddress {
  enum class Part : std::uint8_t { kWhole, kColumn, kDefault, kConstraint };

  static ObjectAddress column(Oid relation, ColumnNo number) {
    return {relation, Part::kColumn, number};
  }
  bool is_whole() const { return part == Part::kWhole; }
  bool contains(const ObjectAddress& other) const {
    return is_whole() ? object == other.object : *this == other;
  }
  auto operator<=>(const ObjectAddress&) const = default;

  Oid object = 0;
  Part part = Part::kWhole;
  // The number of a column, also for its default; or the oid of a constraint.
  std::uint32_t member = 0;
};

struct Dependency {
  // What dropping the referenced end does to the dependent one.
  enum class Kind : std::uint8_t {
    // It goes with CASCADE, and otherwise prevents the drop.
    kNormal,
    // It goes unasked, as an index goes with its table.
    kAutomatic,
    // It prevents the drop even with CASCADE, as an identity column keeps its sequence.
    kRequired,
  };

  auto operator<=>(const Dependency&) const = default;

  ObjectAddress dependent;
  ObjectAddress referenced;
  Kind kind = Kind::kNormal;
};

using Dependencies = std::vector<Dependency>;

}  // namespace sw
