#include "cli/shell/diagnostics.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>

#include "types/utf8.h"

namespace sw {
namespace {

// The line of `source` that holds `offset`, over a caret.
std::string point_into(std::string_view source, std::size_t offset) {
  const std::string_view before = source.substr(0, offset);
  const std::size_t start = before.rfind('\n') + 1;
  std::string line(source.substr(start, source.find_first_of("\r\n", offset) - start));
  std::ranges::replace(line, '\t', ' ');
  const std::string label = fmt::format("LINE {}: ", std::ranges::count(before, '\n') + 1);
  const std::string indent(label.size() + utf8_length(before.substr(start)), ' ');
  return fmt::format("{}{}\n{}^\n", label, line, indent);
}

}  // namespace

void print_diagnostic(std::string_view place, Severity severity, const Diagnostic& diagnostic,
                      std::string_view source) {
  // In the order of the enumerators.
  constexpr std::array kLabels{"DEBUG", "LOG", "INFO", "NOTICE", "WARNING", "ERROR"};
  std::string out = fmt::format("{}{}:  {}", place, kLabels[static_cast<std::size_t>(severity)],
                                diagnostic.message);
  if (severity == Severity::kError) out += fmt::format(" ({})", to_string(diagnostic.state));
  out += '\n';

  const auto offset = static_cast<std::size_t>(diagnostic.offset);
  if (!source.empty() && offset <= source.size()) out += point_into(source, offset);
  if (!diagnostic.detail.empty()) out += fmt::format("DETAIL:  {}\n", diagnostic.detail);
  if (!diagnostic.hint.empty()) out += fmt::format("HINT:  {}\n", diagnostic.hint);
  if (!diagnostic.context.empty()) out += fmt::format("CONTEXT:  {}\n", diagnostic.context);

  // So that it follows the rows before it when both streams go to one place.
  std::fflush(stdout);
  std::fputs(out.c_str(), stderr);
}

}  // namespace sw
