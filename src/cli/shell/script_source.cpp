// Input that nobody is typing: a file, a pipe, or the text of a flag.
#include <cerrno>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/sql_error.h"
#include "cli/shell/line_source.h"

namespace sw {
namespace {

SqlError unreadable_script(const std::string& name) {
  return {SqlState::kIoError,
          fmt::format("could not read \"{}\": {}", name, std::generic_category().message(errno))};
}

class ScriptSource : public LineSource {
 public:
  ScriptSource(std::unique_ptr<std::istream> in, std::string name)
      : in_(std::move(in)), name_(std::move(name)) {}

  Outcome read(const std::string& /*prompt*/, std::string& line) override {
    if (!std::getline(*in_, line)) {
      if (in_->bad()) throw unreadable_script(name_);
      return Outcome::kEnd;
    }
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (std::exchange(is_first_, false) && line.starts_with(kByteOrderMark)) {
      line.erase(0, kByteOrderMark.size());
    }
    if (!in_->eof()) line += '\n';
    return Outcome::kLine;
  }

 private:
  std::unique_ptr<std::istream> in_;
  std::string name_;
  bool is_first_ = true;
};

}  // namespace

std::unique_ptr<LineSource> lines_of_text(const std::string& text) {
  return std::make_unique<ScriptSource>(std::make_unique<std::istringstream>(text), "the command");
}

std::unique_ptr<LineSource> lines_of_file(const std::string& path) {
  if (path == "-") {
    return std::make_unique<ScriptSource>(std::make_unique<std::istream>(std::cin.rdbuf()),
                                          "standard input");
  }
  auto in = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*in) throw unreadable_script(path);
  return std::make_unique<ScriptSource>(std::move(in), path);
}

}  // namespace sw
