// What the public classes keep from programs, but not from the library and the command line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <sapwood/database.h>
#include <sapwood/value.h>

namespace sw {
class Database;
}  // namespace sw

namespace sapwood {

struct Internals {
  // These do not check the value's kind.
  static std::int64_t integer(const Value& value) { return value.integer_; }
  static double real(const Value& value) { return value.real_; }
  static const std::string& bytes(const Value& value) { return value.bytes_; }

  static Value from_bytes(Value::Kind kind, std::string_view bytes) {
    Value value(bytes);
    value.kind_ = kind;
    return value;
  }

  // Requires: the database is open, and stays so while the result and its sessions are in use.
  static sw::Database& engine(Database& database);
  // Closes it after a failure. A folder that it made goes too, unless something was committed.
  static void abandon(Database& database) noexcept;
};

}  // namespace sapwood
