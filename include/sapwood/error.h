// The one exception that the library throws.
#pragma once

#include <exception>
#include <memory>
#include <string>

namespace sapwood {

class Error : public std::exception {
 public:
  Error(std::string sqlstate, std::string message, std::string detail = {}, std::string hint = {},
        std::string constraint = {});
  Error(const Error&) noexcept;
  Error& operator=(const Error&) noexcept;
  ~Error() override;

  // PostgreSQL's five characters, such as "23505" for a duplicate key. Branch on this: messages
  // may change between releases.
  const std::string& sqlstate() const noexcept;
  const char* what() const noexcept override;

  // Each may be empty.
  const std::string& detail() const noexcept;
  const std::string& hint() const noexcept;
  const std::string& constraint() const noexcept;

 private:
  struct Fields;
  std::shared_ptr<const Fields> fields_;
};

}  // namespace sapwood
