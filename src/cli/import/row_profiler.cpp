#include "cli/import/row_profiler.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "cli/import/column_names.h"

namespace sw {
namespace {

// One row says too little of what its column holds.
constexpr std::uint64_t kMinBodyValues = 2;
constexpr std::size_t kMaxEdgeRows = 50;

bool is_labelled_as_total(const CsvRecord& row) {
  constexpr std::array<std::string_view, 12> kLabels{"total",  "totals", "grand_total", "subtotal",
                                                     "sum",    "summe",  "gesamt",      "totale",
                                                     "totaal", "итого",  "合計",        "合计"};
  const auto label =
      std::ranges::find_if(row.fields, [](const CsvField& field) { return !field.text.empty(); });
  return row.fields.size() > 1 && std::ranges::count(kLabels, column_name_of(label->text)) > 0;
}

// `later` are the rows that would have to go with it, if they come after it.
SqlError unlike_data(const CsvRecord& row, std::string_view guess,
                     const std::deque<CsvRecord>& later) {
  std::string flags = fmt::format("--omit-line {}", row.line);
  for (const CsvRecord& other : later) {
    if (other.line > row.line) flags += fmt::format(" --omit-line {}", other.line);
  }
  return bad_csv_line(row.line, fmt::format("this looks like {}, not like data", guess))
      .hint(fmt::format("Leave it out with {}, or load it with --all-rows.", flags));
}

}  // namespace

void RowProfiler::add(const CsvRecord& row) {
  const auto is_null = [&](const CsvField& field) { return stands_for_null(field.text, options_); };
  const auto is_value = [&](const CsvField& field) {
    return !is_null(field) && kind_of_field(field.text) != FieldKind::kText;
  };
  if (std::ranges::all_of(row.fields, is_null)) return;
  ++row_count_;
  if (std::ranges::any_of(row.fields, is_value)) {
    for (; !tail_.empty(); tail_.pop_front()) profile(tail_.front());
    profile(row);
    last_with_value_ = row;
  } else if (!last_with_value_ && head_.size() < kMaxEdgeRows) {
    head_.push_back(row);
  } else {
    tail_.push_back(row);
    if (tail_.size() <= kMaxEdgeRows) return;
    profile(tail_.front());
    tail_.pop_front();
  }
}

std::vector<ColumnProfile> RowProfiler::finish() {
  if (!options_.takes_all_rows && row_count_ > 1) check_ends();
  for (const CsvRecord& row : head_) profile(row);
  for (const CsvRecord& row : tail_) profile(row);
  return std::move(profiles_);
}

void RowProfiler::profile(const CsvRecord& row) {
  for (std::size_t i = 0; i < profiles_.size(); ++i) {
    const std::string& text = row.fields[i].text;
    if (!stands_for_null(text, options_)) profiles_[i].add(text, row.line);
  }
}

void RowProfiler::check_ends() const {
  if (last_with_value_ && is_labelled_as_total(*last_with_value_)) {
    throw unlike_data(*last_with_value_, "a row of totals", tail_);
  }
  for (const CsvRecord& row : head_) {
    if (has_misfit(row)) throw unlike_data(row, "units or a second header", {});
  }
  for (const CsvRecord& row : tail_) {
    if (is_labelled_as_total(row)) throw unlike_data(row, "a row of totals", tail_);
    if (has_misfit(row) || is_lone_remark(row)) throw unlike_data(row, "a note", tail_);
  }
}

// Whether a row of words has one in a column of numbers, dates or the like.
bool RowProfiler::has_misfit(const CsvRecord& row) const {
  for (std::size_t i = 0; i < profiles_.size(); ++i) {
    if (stands_for_null(row.fields[i].text, options_)) continue;
    const ColumnProfile& column = profiles_[i];
    if (column.kind != FieldKind::kText && column.typed_count >= kMinBodyValues) return true;
  }
  return false;
}

// Whether it fills only its first field, where all the rows before it have values in others.
bool RowProfiler::is_lone_remark(const CsvRecord& row) const {
  const auto is_null = [&](const CsvField& field) { return stands_for_null(field.text, options_); };
  if (!std::ranges::all_of(std::span(row.fields).subspan(1), is_null)) return false;

  const std::uint64_t rows = profiles_[0].typed_count + profiles_[0].text_count;
  const auto full_columns =
      std::ranges::count_if(std::span(profiles_).subspan(1), [&](const ColumnProfile& column) {
        return column.typed_count >= std::max(kMinBodyValues, rows);
      });
  // A name such as "New York" may well lack one value, so then it takes a sentence or a label.
  const std::string& text = row.fields[0].text;
  const auto spaces = std::ranges::count(text, ' ');
  const bool is_prose =
      spaces >= 3 || text.find(": ") != std::string::npos || text.starts_with('*');
  return (is_prose && full_columns > 0) || (spaces > 0 && full_columns > 1);
}

}  // namespace sw
