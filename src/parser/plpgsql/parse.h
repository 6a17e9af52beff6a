// Turns the body of a PL/pgSQL routine into a Program. Thread-safe.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "parser/plpgsql/program.h"

namespace sw::plpgsql {

// What a body may use, and must give, by the way that its routine is declared.
struct Surroundings {
  struct GivenVariable {
    // A parameter has "$1" and perhaps a name.
    std::vector<std::string> names;
    // Whether `name.field` may mean a part of it.
    bool has_fields = false;
  };
  // What RETURN takes.
  enum class Result : std::uint8_t { kValue, kVoid, kOutputs, kProcedure };

  // The label of the parameters.
  std::string routine_name;
  std::vector<GivenVariable> variables;
  Result result = Result::kVoid;
  bool returns_set = false;
};

// The offset of an error is in `body`. One in a statement of SQL that Sapwood lacks is left for
// when that runs.
Program parse_program(std::string_view body, const Surroundings& surroundings);

}  // namespace sw::plpgsql
