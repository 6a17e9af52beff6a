#include "cli/import/edge_rows.h"

#include <algorithm>
#include <array>

#include "cli/import/column_names.h"
#include "cli/import/column_plan.h"

namespace sw {
namespace {

// One row says too little of what its column holds.
constexpr std::uint64_t kMinBodyValues = 2;

bool is_empty_field(const CsvField& field, const ImportOptions& options) {
  return field.text.empty() || is_null_field(field, options);
}

// Whether it has text in a column of numbers, dates or the like, and no such value anywhere.
bool has_only_words(const CsvRecord& row, std::span<const ColumnProfile> body,
                    const ImportOptions& options) {
  bool has_misfit = false;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (is_empty_field(row.fields[i], options)) continue;
    if (kind_of_field(row.fields[i].text) != FieldKind::kText) return false;
    if (body[i].kind != FieldKind::kText && body[i].typed_count >= kMinBodyValues)
      has_misfit = true;
  }
  return has_misfit;
}

// Whether it fills only its first field, where the rows before it fill several.
bool is_lone_remark(const CsvRecord& row, std::span<const ColumnProfile> body,
                    const ImportOptions& options) {
  const auto is_empty = [&](const CsvField& field) { return is_empty_field(field, options); };
  const auto is_always_typed = [&](const ColumnProfile& column) {
    return column.typed_count >= std::max(kMinBodyValues, body[0].typed_count + body[0].text_count);
  };
  return row.fields[0].text.find(' ') != std::string::npos &&
         std::ranges::all_of(std::span(row.fields).subspan(1), is_empty) &&
         std::ranges::count_if(body.subspan(1), is_always_typed) > 1;
}

bool is_labelled_as_total(const CsvRecord& row) {
  constexpr std::array<std::string_view, 12> kLabels{"total",  "totals", "grand_total", "subtotal",
                                                     "sum",    "summe",  "gesamt",      "totale",
                                                     "totaal", "итого",  "合計",        "合计"};
  const auto label =
      std::ranges::find_if(row.fields, [](const CsvField& field) { return !field.text.empty(); });
  return row.fields.size() > 1 && std::ranges::count(kLabels, column_name_of(label->text)) > 0;
}

SqlError unlike_data(const CsvRecord& row, std::string_view guess) {
  return bad_csv_line(row.line, fmt::format("this looks like {}, not like data", guess))
      .hint(fmt::format("Leave it out with --omit-line {}, or load it with --all-rows.", row.line));
}

}  // namespace

void check_first_row(const CsvRecord& row, std::span<const ColumnProfile> body,
                     const ImportOptions& options) {
  if (has_only_words(row, body, options)) throw unlike_data(row, "units or a second header");
}

void check_last_row(const CsvRecord& row, std::span<const ColumnProfile> body,
                    const ImportOptions& options) {
  if (is_labelled_as_total(row)) throw unlike_data(row, "a row of totals");
  if (has_only_words(row, body, options) || is_lone_remark(row, body, options)) {
    throw unlike_data(row, "a note");
  }
}

}  // namespace sw
