#include "api/errors.h"

#include <new>
#include <string>
#include <utility>

#include "server/failure.h"

namespace sapwood {

struct Error::Fields {
  std::string sqlstate;
  std::string message;
  std::string detail;
  std::string hint;
  std::string constraint;
};

Error::Error(std::string sqlstate, std::string message, std::string detail, std::string hint,
             std::string constraint)
    : fields_(std::make_shared<const Fields>(Fields{std::move(sqlstate), std::move(message),
                                                    std::move(detail), std::move(hint),
                                                    std::move(constraint)})) {}

Error::Error(const Error&) noexcept = default;
Error& Error::operator=(const Error&) noexcept = default;
Error::~Error() = default;

const std::string& Error::sqlstate() const noexcept { return fields_->sqlstate; }
const char* Error::what() const noexcept { return fields_->message.c_str(); }
const std::string& Error::detail() const noexcept { return fields_->detail; }
const std::string& Error::hint() const noexcept { return fields_->hint; }
const std::string& Error::constraint() const noexcept { return fields_->constraint; }

}  // namespace sapwood

namespace sw {
namespace {

// Made beforehand, for when there is no memory to make it.
const sapwood::Error kOutOfMemoryError("53200", "out of memory");

}  // namespace

sapwood::Error public_error(const std::exception& error) noexcept {
  if (const auto* already = dynamic_cast<const sapwood::Error*>(&error)) return *already;
  try {
    const Diagnostic failure = diagnose(error);
    std::string detail = failure.detail;
    if (!detail.empty() && !failure.context.empty()) detail += '\n';
    detail += failure.context;
    return {std::string(to_string(failure.state)), failure.message, detail, failure.hint,
            failure.constraint};
  } catch (const std::bad_alloc&) {
    return kOutOfMemoryError;
  }
}

}  // namespace sw
