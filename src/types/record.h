// Values of type record. Each names its own fields and points at their types, so it is good only
// within this process: a record is never stored in a table or in the catalog.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/sql_error.h"
#include "types/type.h"

namespace sw {

struct RecordField {
  std::string_view name;
  const Type* type = nullptr;
  Value value;
};

Value make_record(std::span<const RecordField> fields, Arena& arena);
// The fields borrow from the record. Throws for one that a folder of format 1 has stored.
std::vector<RecordField> record_fields(Value record);
SqlError unreadable_record();
// By the first pair of fields that differ. Throws 42804 if it comes to a pair of two types, or to
// the end of only one.
int compare_records(Value left, Value right, int (*compare_fields)(const Type&, Value, Value));

// The text form of a record or a composite.
void append_fields_text(std::span<const RecordField> fields, const FormatContext& context,
                        std::string& out);

// As records and ranges spell their parts: in double quotes, if it is empty or has white space,
// a quote, a backslash or any of `special`.
void append_quoted_field(std::string_view text, std::string_view special, std::string& out);

}  // namespace sw
