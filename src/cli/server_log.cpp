#include "cli/server_log.h"

#include <new>
#include <string>
#include <string_view>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace sw {
namespace {

spdlog::level::level_enum log_level_of(Severity severity) {
  if (severity == Severity::kDebug) return spdlog::level::debug;
  if (severity == Severity::kWarning) return spdlog::level::warn;
  if (severity == Severity::kError) return spdlog::level::err;
  return spdlog::level::info;
}

// Statements and names are the clients' text. It must neither pass for an entry of its own, nor
// command the terminal that shows the log. So only an entry's first line is not indented.
void append_log_text(std::string_view text, std::string& entry) {
  for (const char c : text) {
    if (c == '\n') {
      entry += "\n\t";
    } else if (c != '\t' && (static_cast<unsigned char>(c) < ' ' || c == '\x7F')) {
      entry += fmt::format("\\x{:02X}", static_cast<int>(c));
    } else {
      entry += c;
    }
  }
}

std::string log_entry_of(Severity severity, const Diagnostic& diagnostic) {
  std::string entry;
  append_log_text(diagnostic.message, entry);
  if (severity == Severity::kError) entry += fmt::format(" ({})", to_string(diagnostic.state));
  for (const std::string* part : {&diagnostic.detail, &diagnostic.hint, &diagnostic.context}) {
    if (part->empty()) continue;
    entry += "\n  ";
    append_log_text(*part, entry);
  }
  return entry;
}

}  // namespace

ServerLog::ServerLog()
    : logger_(std::make_shared<spdlog::logger>("sapwood",
                                               std::make_shared<spdlog::sinks::stderr_sink_mt>())) {
  logger_->set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
}

void ServerLog::notice(Severity severity, const Diagnostic& diagnostic) {
  try {
    logger_->log(log_level_of(severity), spdlog::string_view_t(log_entry_of(severity, diagnostic)));
  } catch (const std::bad_alloc&) {
    // Those who log are often dealing with a failure already, and must be able to go on.
    logger_->log(spdlog::level::err, spdlog::string_view_t("out of memory for a log entry"));
  }
}

}  // namespace sw
