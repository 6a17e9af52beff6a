// Checks of an index's definition that several access methods share. They throw what PostgreSQL
// would.
#pragma once

#include <string_view>

#include "base/sql_error.h"
#include "index/index_shape.h"

namespace sw {

// 0A000.
SqlError not_supported_by(std::string_view method, std::string_view feature);
// UNIQUE, DESC and NULLS FIRST.
void refuse_ordering_features(const IndexShape& shape, std::string_view method);
// Those, and INCLUDE.
void refuse_btree_features(const IndexShape& shape, std::string_view method);
// For methods that keep a column's number in five bits, or a summary of each in every entry.
void refuse_too_many_columns(const IndexShape& shape);

// 42704.
SqlError no_default_operator_class(const IndexColumn& column, std::string_view method);
// 42804.
SqlError operator_class_mismatch(const IndexColumn& column);
// For methods that need only a type's own order or hash. Each type has one class, such as int4_ops
// with the usual ending, and naming it changes nothing; as text sorts by code point, that goes for
// the pattern classes too.
void validate_scalar_operator_class(const IndexColumn& column, std::string_view method,
                                    std::string_view ending = "_ops",
                                    std::string_view beginning = "");

// 22023, unless `value` is from `min` to `max`.
void validate_option(std::string_view name, int value, int min, int max);
void validate_fillfactor(const IndexOptions& options);
void refuse_fillfactor(const IndexOptions& options);

}  // namespace sw
