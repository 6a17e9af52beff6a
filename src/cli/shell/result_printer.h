// Prints one result on standard output.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "binder/bound_statement.h"

namespace sw {

enum class OutputFormat { kAligned, kCsv, kJson };

// A value's text, or nullopt for NULL.
using PrintedCell = std::optional<std::string>;

class ResultPrinter {
 public:
  virtual ~ResultPrinter() = default;

  virtual void add_row(std::span<const PrintedCell> row) = 0;
  // Follows the last row of a statement that succeeded.
  virtual void finish() = 0;
};

// Holds the rows until the end, to learn the columns' widths. The other two print them as they
// come.
std::unique_ptr<ResultPrinter> make_aligned_printer(std::vector<ResultColumn> columns);
std::unique_ptr<ResultPrinter> make_csv_printer(const std::vector<ResultColumn>& columns);
std::unique_ptr<ResultPrinter> make_json_printer(std::vector<ResultColumn> columns);

}  // namespace sw
