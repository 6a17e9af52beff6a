// A JSON array with an object for each row. Numbers, booleans and JSON keep their kind, and every
// other value is a string.
#include <utility>

#include "api/conversions.h"
#include "cli/output.h"
#include "cli/shell/result_printer.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/json/json.h"

namespace sw {
namespace {

void append_json_cell(const PrintedCell& cell, const Type& type, std::string& out) {
  const PublicKind kind = public_kind(type);
  const bool is_number =
      kind == PublicKind::kInteger || kind == PublicKind::kReal || kind == PublicKind::kDecimal;
  const bool is_json = type.oid() == type_oid::kJson || type.oid() == type_oid::kJsonb;
  if (!cell) {
    out += "null";
  } else if (kind == PublicKind::kBool) {
    out += *cell == "t" ? "true" : "false";
  } else if (is_json || (is_number && is_digit(cell->back()))) {
    // JSON has no number for NaN or Infinity.
    out += *cell;
  } else {
    append_json_string(*cell, out);
  }
}

class JsonPrinter : public ResultPrinter {
 public:
  explicit JsonPrinter(std::vector<ResultColumn> columns) : columns_(std::move(columns)) {}

  void add_row(std::span<const PrintedCell> row) override {
    std::string out = std::exchange(has_rows_, true) ? ",\n {" : "[{";
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (i > 0) out += ", ";
      append_json_string(columns_[i].name, out);
      out += ": ";
      append_json_cell(row[i], *columns_[i].type.type, out);
    }
    write_output(out + '}');
  }

  void finish() override { write_output(has_rows_ ? "]\n" : "[]\n"); }

 private:
  const std::vector<ResultColumn> columns_;
  bool has_rows_ = false;
};

}  // namespace

std::unique_ptr<ResultPrinter> make_json_printer(std::vector<ResultColumn> columns) {
  return std::make_unique<JsonPrinter>(std::move(columns));
}

}  // namespace sw
