// CSV with a header. NULL is an empty field, and the empty string is "".
#include "cli/output.h"
#include "cli/shell/result_printer.h"
#include "types/conversion.h"

namespace sw {
namespace {

void append_csv_field(std::string_view text, std::string& out) {
  const bool is_plain = !text.empty() && trim_spaces(text) == text &&
                        text.find_first_of(",\"\r\n") == std::string_view::npos;
  if (is_plain) {
    out += text;
    return;
  }
  out += '"';
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

class CsvPrinter : public ResultPrinter {
 public:
  void add_row(std::span<const PrintedCell> row) override {
    line_.clear();
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (i > 0) line_ += ',';
      if (row[i]) append_csv_field(*row[i], line_);
    }
    line_ += '\n';
    write_output(line_);
  }

  void finish() override {}

 private:
  std::string line_;
};

}  // namespace

std::unique_ptr<ResultPrinter> make_csv_printer(const std::vector<ResultColumn>& columns) {
  std::vector<PrintedCell> names;
  for (const ResultColumn& column : columns) names.emplace_back(column.name);
  auto printer = std::make_unique<CsvPrinter>();
  printer->add_row(names);
  return printer;
}

}  // namespace sw
