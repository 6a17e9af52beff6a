// The server's log, on standard error. Thread-safe.
#pragma once

#include <memory>

#include "base/sql_error.h"

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming): spdlog names it.
}  // namespace spdlog

namespace sw {

class ServerLog : public NoticeSink {
 public:
  ServerLog();

  void notice(Severity severity, const Diagnostic& diagnostic) override;

 private:
  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace sw
