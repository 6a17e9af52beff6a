#include "cli/server_log.h"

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

}  // namespace

ServerLog::ServerLog()
    : logger_(std::make_shared<spdlog::logger>("sapwood",
                                               std::make_shared<spdlog::sinks::stderr_sink_mt>())) {
  logger_->set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
}

void ServerLog::notice(Severity severity, const Diagnostic& diagnostic) {
  std::string line = diagnostic.message;
  if (severity == Severity::kError) line += fmt::format(" ({})", to_string(diagnostic.state));
  for (const std::string* part : {&diagnostic.detail, &diagnostic.hint, &diagnostic.context}) {
    if (!part->empty()) line += "\n  " + *part;
  }
  logger_->log(log_level_of(severity), spdlog::string_view_t(line));
}

}  // namespace sw
