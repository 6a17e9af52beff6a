#include "index/gist/operator_class.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "index/validation.h"
#include "types/builtin_types.h"

namespace sw::gist {
namespace {

// Together they let an inner node hold four covers of any index.
constexpr std::size_t kMaxBoundBytes = 256;
constexpr std::size_t kBoundBytesOfAllColumns = 900;

// A class that has one name, and is the default of the types that it accepts.
struct NamedClass {
  std::string_view name;
  bool (*accepts)(const Type& type);
  std::unique_ptr<OperatorClass> (*make)(const Type& type, std::size_t bound_bytes);
};

constexpr std::array kNamedClasses = {
    NamedClass{"range_ops", [](const Type& type) { return type.is_range(); }, make_range_class},
    NamedClass{"multirange_ops", [](const Type& type) { return type.is_multirange(); },
               make_range_class},
    NamedClass{"tsvector_ops", [](const Type& type) { return type.oid() == type_oid::kTsvector; },
               make_lexeme_class},
    NamedClass{"tsquery_ops", [](const Type& type) { return type.oid() == type_oid::kTsquery; },
               make_lexeme_class},
    NamedClass{"point_ops", [](const Type& type) { return type.oid() == type_oid::kPoint; },
               make_geometric_class},
    NamedClass{"box_ops", [](const Type& type) { return type.oid() == type_oid::kBox; },
               make_geometric_class},
};

bool is_container(const Type& type) {
  return type.is_array() || type.category() == TypeCategory::kComposite ||
         type.oid() == type_oid::kJsonb;
}

}  // namespace

Distance ranked_distance(double distance) {
  constexpr Distance kLargest = std::numeric_limits<Distance>::max();
  if (std::isnan(distance)) return kLargest;
  return std::isinf(distance) ? kLargest / 2 : distance;
}

std::unique_ptr<OperatorClass> make_operator_class(const IndexColumn& column,
                                                   std::size_t column_count) {
  const Type& type = *column.key.type;
  const std::size_t bound_bytes = std::min(kMaxBoundBytes, kBoundBytesOfAllColumns / column_count);
  for (const NamedClass& candidate : kNamedClasses) {
    const bool is_named = column.operator_class == candidate.name;
    if (is_named && !candidate.accepts(type)) throw operator_class_mismatch(column);
    if (is_named || (column.operator_class.empty() && candidate.accepts(type))) {
      return candidate.make(type, bound_bytes);
    }
  }
  if (column.operator_class == "gist_trgm_ops") throw unsupported("operator class gist_trgm_ops");
  if (column.operator_class.empty() && is_container(type)) {
    throw no_default_operator_class(column, "gist");
  }
  validate_scalar_operator_class(column, "gist", "_ops", "gist_");
  return make_scalar_class(type, bound_bytes);
}

}  // namespace sw::gist
