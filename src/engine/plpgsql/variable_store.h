// The values of a PL/pgSQL program's variables, in one call.
//
// A variable of type record is kept as its fields, because its shape is known only once it has been
// assigned, and because loops and triggers mostly touch a field or two. Any other is one value,
// even if its type is composite.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "parser/plpgsql/program.h"
#include "types/composite.h"

namespace sw::plpgsql {

struct RecordShape {
  // Nullopt if there is none.
  std::optional<std::size_t> find(std::string_view field) const;
  // Throws 42703 instead.
  std::size_t require(std::string_view field, std::string_view variable) const;
  Value pack(Row values, Arena& arena) const;

  bool operator==(const RecordShape&) const = default;

  // A composite type, or record.
  const Type* type = nullptr;
  CompositeAttributes fields;
};

using ShapePtr = std::shared_ptr<const RecordShape>;

// Values that own their bytes, unless they are told to borrow them.
class ValueSlots {
 public:
  // All become NULL.
  void reset(std::size_t count);
  Row row() const { return values_; }
  Value operator[](std::size_t index) const { return values_[index]; }

  // The value may borrow from the slot's old one.
  void set(std::size_t index, Value value) {
    values_[index] =
        value.has_bytes() ? Value::from_bytes(bytes_[index].assign(value.as_bytes())) : value;
  }
  // Its bytes must last for as long as the slot holds it.
  void borrow(std::size_t index, Value value) { values_[index] = value; }
  bool owns(std::size_t index) const {
    return values_[index].has_bytes() && values_[index].as_bytes().data() == bytes_[index].data();
  }
  // Gives back the memory of large values.
  void trim();

 private:
  std::vector<Value> values_;
  std::vector<std::string> bytes_;
};

struct RecordVariable {
  // Gives it a shape, and fields that are all NULL.
  void reshape(const ShapePtr& new_shape);
  // The values must not borrow from its old ones.
  void assign(const ShapePtr& new_shape, Row values);
  // Throws 55000 if it has none.
  const ShapePtr& require_shape(std::string_view variable) const;
  Value whole(Arena& arena) const {
    return shape == nullptr || is_null ? Value() : shape->pack(fields.row(), arena);
  }

  // Null until it is assigned.
  ShapePtr shape;
  ValueSlots fields;
  // As a whole, as OLD is in an INSERT trigger.
  bool is_null = false;
};

struct VariableStore {
  // By VariableId. Each variable uses one of the two.
  ValueSlots values;
  std::vector<RecordVariable> records;
  // For what one statement computes.
  Arena scratch;
};

}  // namespace sw::plpgsql
