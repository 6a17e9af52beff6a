// Composite types: the row types of tables and views, and those of CREATE TYPE ... AS (...).
// catalog/row_types.h finds the type of a relation, and the attributes that a session sees.
//
// A value lists its fields by attribute number, and holds no name and no address, so it can be
// stored. An attribute that was added later reads as NULL, and a dropped one is passed over. Each
// field bears a tag of its type, so a value that outlives a change of that type raises 42804
// rather than be misread.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "types/record.h"
#include "types/type.h"

namespace sw {

struct CompositeAttribute {
  std::string name;
  ColumnType type;
  // Its column of the relation, where dropped ones count too.
  ColumnNo number = 0;

  bool operator==(const CompositeAttribute&) const = default;
};

// In order, without the dropped ones.
using CompositeAttributes = std::vector<CompositeAttribute>;

inline bool is_composite(const Type& type) { return type.category() == TypeCategory::kComposite; }
// Whether it is composite or `record`.
bool has_fields(const Type& type);

// `values` has one for each attribute, already of its type, modifier and domain.
Value make_composite(std::span<const CompositeAttribute> attributes, Row values, Arena& arena);

// Splits a non-null of a type that has_fields(). The fields borrow from the value and the type.
std::vector<RecordField> fields_of_value(const Type& type, Value value);

// One field of a non-null composite. `type` is what the caller takes that attribute to be.
Value composite_field(Value composite, ColumnNo number, const Type& type);
// A copy with one field replaced. A NULL `composite` counts as one whose fields are all NULL.
Value with_composite_field(Value composite, ColumnNo number, const Type& type, Value field,
                           Arena& arena);

}  // namespace sw
