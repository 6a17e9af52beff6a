#include "catalog/stored_records.h"

#include "base/sql_error.h"
#include "types/builtin_types.h"
#include "types/record.h"

namespace sw {
namespace {

// It has the oid of record[], so the catalog stores and shows the column as it was declared.
class StoredRecordsType final : public Type {
 public:
  StoredRecordsType()
      : Type({.oid = record_type()->array_type()->oid(),
              .name = "_record",
              .sql_name = "record[]",
              .category = TypeCategory::kPseudo}) {}

  Value parse_text(std::string_view, const FormatContext&, Arena&) const override {
    throw unreadable_record();
  }
  Value parse_binary(Bytes, const FormatContext&, Arena&) const override {
    throw unreadable_record();
  }
  void append_text(Value, const FormatContext&, std::string&) const override {
    throw unreadable_record();
  }
  void append_binary(Value, const FormatContext&, std::string&) const override {
    throw unreadable_record();
  }
};

}  // namespace

bool holds_records(const Type& type) {
  return &type == record_type() || type.oid() == record_type()->array_type()->oid();
}

void disarm_stored_records(TableEntry& table) {
  static const StoredRecordsType unreadable;
  for (Column& column : table.columns) {
    if (!holds_records(*column.type.type)) continue;
    column.type = {&unreadable};
    column.default_value = nullptr;
    column.generated = nullptr;
  }
}

void disarm_stored_records(StatisticsEntry& statistics, const TableEntry& table) {
  for (std::size_t i = 0; i < statistics.columns.size(); ++i) {
    if (holds_records(*table.columns.at(i).type.type)) statistics.columns[i].reset();
  }
}

}  // namespace sw
