// How GIN takes a value apart into elements, and which elements a match must have. Immutable.
// Adding a class takes a file and a line in operator_class.cpp.
#pragma once

#include <string>
#include <vector>

#include "base/function_ref.h"
#include "index/index_cursor.h"
#include "index/index_shape.h"

namespace sw::gin {

// What a matching row must at least satisfy: it has an element of every group. With no groups, any
// row may match.
struct Requirement {
  struct Group {
    std::vector<std::string> elements;
    // A value with no elements at all passes too.
    bool or_empty = false;
    // It must have so many different ones of them.
    std::size_t at_least = 1;
    // So does any element that starts with one of these.
    std::vector<std::string> prefixes;
  };

  std::vector<Group> groups;
  // Every row that satisfies it matches, and so needs no recheck.
  bool is_exact = false;
};

using ElementSink = FunctionRef<void(Bytes element)>;

class OperatorClass {
 public:
  virtual ~OperatorClass() = default;

  virtual std::string_view name() const = 0;
  virtual bool accepts(const Type& type) const = 0;
  // Whether a column of an accepted type gets it without asking.
  virtual bool is_default() const = 0;
  virtual bool has_strategy(SearchStrategy strategy) const = 0;

  // Neither is given a NULL. Elements may repeat, but none may be a prefix of another; they are
  // stored, so they must never change.
  virtual void extract(const Type& type, Value value, ElementSink sink) const = 0;
  virtual Requirement require(const Type& type, SearchStrategy strategy, Value argument) const = 0;
  // For a class that needs more of the key than those two.
  virtual Requirement require_for(const Type& type, const ScanKey& key) const {
    return require(type, key.strategy, key.argument);
  }
};

const OperatorClass& array_class();
const OperatorClass& tsvector_class();
const OperatorClass& jsonb_class();
const OperatorClass& jsonb_path_class();
const OperatorClass& trigram_class();

// Null for a scalar column, whose value is its one element. Throws if the named class does not fit.
const OperatorClass* find_operator_class(const IndexColumn& column);

}  // namespace sw::gin
