#include "base/sql_error.h"

#include <algorithm>
#include <utility>

namespace sw {

std::string to_string(SqlState state) {
  std::string code;
  for (int shift = 32; shift >= 0; shift -= 8) {
    code.push_back(static_cast<char>(static_cast<std::uint64_t>(state) >> shift));
  }
  return code;
}

SqlError::SqlError(SqlState state, std::string message)
    : diagnostic_(std::make_shared<Diagnostic>()) {
  diagnostic_->state = state;
  diagnostic_->message = std::move(message);
}

SqlError::SqlError(Diagnostic diagnostic)
    : diagnostic_(std::make_shared<Diagnostic>(std::move(diagnostic))) {}

SqlError& SqlError::detail(std::string text) {
  diagnostic_->detail = std::move(text);
  return *this;
}

SqlError& SqlError::hint(std::string text) {
  diagnostic_->hint = std::move(text);
  return *this;
}

SqlError& SqlError::context(std::string_view line) {
  if (!diagnostic_->context.empty()) diagnostic_->context += '\n';
  diagnostic_->context += line;
  return *this;
}

SqlError& SqlError::table(std::string schema, std::string name) {
  diagnostic_->schema = std::move(schema);
  diagnostic_->table = std::move(name);
  return *this;
}

SqlError& SqlError::column(std::string name) {
  diagnostic_->column = std::move(name);
  return *this;
}

SqlError& SqlError::constraint(std::string name) {
  diagnostic_->constraint = std::move(name);
  return *this;
}

SqlError& SqlError::routine(std::string name) {
  diagnostic_->routine = std::move(name);
  return *this;
}

SqlError& SqlError::at(int offset) {
  if (diagnostic_->offset < 0) diagnostic_->offset = offset;
  return *this;
}

SqlError& SqlError::within(std::string_view text, int shift) {
  if (diagnostic_->offset < 0) return *this;
  diagnostic_->inner_text = text;
  diagnostic_->inner_offset = std::max(std::exchange(diagnostic_->offset, -1) + shift, 0);
  return *this;
}

SqlError unsupported(std::string_view feature) {
  return {SqlState::kFeatureNotSupported, fmt::format("{} is not supported", feature)};
}

SqlError corrupted(std::string message) { return {SqlState::kDataCorrupted, std::move(message)}; }

}  // namespace sw
