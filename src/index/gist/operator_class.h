// All that the tree knows of one column's values. Immutable. Adding a class takes a file and a line
// in operator_class.cpp.
//
// A leaf holds a value as a *key*, and an inner node sums up the keys below it in a *cover*. Both
// are bytes, never empty, and stored, so their forms must never change. A class never sees a NULL.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "index/index_cursor.h"
#include "index/index_shape.h"

namespace sw::gist {

// What a ScanKey asks of a column.
class Condition {
 public:
  virtual ~Condition() = default;

  // Exact, unless the class is lossy.
  virtual bool holds_for(Bytes key) const = 0;
  // May be true in error, but not false.
  virtual bool may_hold_within(Bytes cover) const = 0;
};

// Holds the difference of any two 64-bit integers exactly, and has room above the doubles for what
// SQL sorts after them.
using Distance = long double;
static_assert(std::numeric_limits<Distance>::digits >= 64);
inline constexpr Distance kNullDistance = std::numeric_limits<Distance>::infinity();

// Orders as ORDER BY does: the numbers, infinity, and then NaN.
Distance ranked_distance(double distance);

// How far values are from the argument of `<->`.
class Metric {
 public:
  virtual ~Metric() = default;

  virtual Distance distance_to(Bytes key) const = 0;
  // No key within the cover is nearer.
  virtual Distance least_distance_within(Bytes cover) const = 0;
};

class OperatorClass {
 public:
  virtual ~OperatorClass() = default;

  // Whether a key only sums up its value. Then matches are rechecked, and read_key() gives NULL.
  virtual bool is_lossy() const { return false; }
  virtual void append_key(Value value, std::string& out) const = 0;
  virtual Value read_key(Bytes key, Arena& arena) const = 0;

  // Each is given at least one.
  virtual void append_cover(std::span<const Bytes> keys, std::string& out) const = 0;
  virtual void append_union(std::span<const Bytes> covers, std::string& out) const = 0;
  virtual bool includes(Bytes cover, Bytes other) const = 0;
  // How much worse searches get if `cover` is widened to include `other`. Never NaN.
  virtual double penalty(Bytes cover, Bytes other) const = 0;

  // A bulk load fills leaves in the order of these bytes, which should keep near keys together.
  virtual void append_load_position(Bytes key, std::string& out) const = 0;
  virtual bool key_is_its_load_position() const { return false; }
  // A split cuts a node's entries in the order of these bytes. `whole` covers them all.
  virtual void append_split_position(Bytes cover, Bytes whole, std::string& out) const = 0;

  // For the comparisons and kIn.
  virtual bool can_compare(ScanKey::Op op) const = 0;
  virtual bool can_apply(SearchStrategy strategy, const Type& argument) const = 0;
  // Requires: one of the two above allows `key`, and its argument, if it has one, is not NULL.
  virtual std::unique_ptr<Condition> make_condition(const ScanKey& key) const = 0;

  // Whether there is a Metric for `column <-> argument`.
  virtual bool can_measure_from(const Type& /*argument*/) const { return false; }
  virtual std::unique_ptr<Metric> make_metric(Value /*argument*/) const { return nullptr; }
};

// A cover may take about twice `bound_bytes`, which is at least 28.
std::unique_ptr<OperatorClass> make_scalar_class(const Type& type, std::size_t bound_bytes);
std::unique_ptr<OperatorClass> make_lexeme_class(const Type& type, std::size_t bound_bytes);
std::unique_ptr<OperatorClass> make_range_class(const Type& type, std::size_t bound_bytes);
std::unique_ptr<OperatorClass> make_geometric_class(const Type& type, std::size_t bound_bytes);

// For one of `column_count` key columns. Throws if no class, or not the named one, fits the type.
std::unique_ptr<OperatorClass> make_operator_class(const IndexColumn& column,
                                                   std::size_t column_count = 1);

}  // namespace sw::gist
