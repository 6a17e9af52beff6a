// A table laid out as psql does it.
#include <algorithm>
#include <utility>

#include <utf8proc.h>

#include "cli/interrupt_key.h"
#include "cli/output.h"
#include "cli/shell/result_printer.h"
#include "types/utf8.h"

namespace sw {
namespace {

struct ScreenLine {
  std::string text;
  std::size_t width = 0;
};

// Control characters are spelled out, so that data cannot command the terminal.
std::vector<ScreenLine> screen_lines(std::string_view text) {
  constexpr std::size_t kTabStop = 8;
  std::vector<ScreenLine> lines(1);
  while (!text.empty()) {
    const char32_t code = take_code_point(text);
    ScreenLine& line = lines.back();
    if (code == '\n') {
      lines.emplace_back();
    } else if (code < ' ' || (code >= 0x7F && code < 0xA0)) {
      std::string spelled = fmt::format("\\x{:02X}", static_cast<unsigned>(code));
      if (code == '\r') spelled = "\\r";
      if (code == '\t') spelled.assign(kTabStop - line.width % kTabStop, ' ');
      line.text += spelled;
      line.width += spelled.size();
    } else {
      append_code_point(code, line.text);
      line.width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(code));
    }
  }
  return lines;
}

class AlignedPrinter : public ResultPrinter {
 public:
  explicit AlignedPrinter(std::vector<ResultColumn> columns)
      : columns_(std::move(columns)), widths_(columns_.size()) {
    std::vector<PrintedCell> names;
    for (const ResultColumn& column : columns_) names.emplace_back(column.name);
    keep(names);
  }

  void add_row(std::span<const PrintedCell> row) override { keep(row); }

  void finish() override {
    print_row(rows_.front(), /*is_header=*/true);
    std::string rule;
    for (const std::size_t width : widths_) {
      if (!rule.empty()) rule += '+';
      rule.append(width + 2, '-');
    }
    write_output(rule + '\n');
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      InterruptKey::check();
      print_row(rows_[i], /*is_header=*/false);
    }
    const std::size_t count = rows_.size() - 1;
    write_output(fmt::format("({} row{})\n\n", count, count == 1 ? "" : "s"));
  }

 private:
  void keep(std::span<const PrintedCell> row) {
    std::vector<std::string>& kept = rows_.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      for (const ScreenLine& line : screen_lines(kept.emplace_back(row[i].value_or("")))) {
        widths_[i] = std::max(widths_[i], line.width);
      }
    }
  }

  void print_row(const std::vector<std::string>& row, bool is_header) const {
    std::vector<std::vector<ScreenLine>> cells;
    std::size_t height = 0;
    for (const std::string& text : row) {
      height = std::max(height, cells.emplace_back(screen_lines(text)).size());
    }
    for (std::size_t level = 0; level < height; ++level) {
      std::string out;
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const ScreenLine line = level < cells[i].size() ? cells[i][level] : ScreenLine();
        const std::size_t room = widths_[i] - line.width;
        const bool is_number = columns_[i].type.type->category() == TypeCategory::kNumeric;
        const std::size_t indent = is_header ? room / 2 : (is_number ? room : 0);
        out += i == 0 ? " " : "| ";
        out.append(indent, ' ').append(line.text).append(room - indent, ' ');
        out += level + 1 < cells[i].size() ? '+' : ' ';
      }
      out.erase(out.find_last_not_of(' ') + 1);
      write_output(out + '\n');
    }
  }

  const std::vector<ResultColumn> columns_;
  std::vector<std::size_t> widths_;
  // The first is the header.
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace

std::unique_ptr<ResultPrinter> make_aligned_printer(std::vector<ResultColumn> columns) {
  return std::make_unique<AlignedPrinter>(std::move(columns));
}

}  // namespace sw
