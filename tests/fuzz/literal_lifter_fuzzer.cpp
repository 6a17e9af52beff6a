// The input is a query's text. Changing a lifted string's contents must leave the key as it is.
#include <string>

#include "fuzz_target.h"
#include "parser/literal_lifter.h"
#include "parser/parser.h"
#include "types/utf8.h"

namespace sw::test {

void fuzz(Bytes input) {
  check_utf8(input);
  if (LiteralLifter lifter; lifter.lift(input)) {
    int previous = -1;
    for (const LiftedLiteral& literal : lifter.literals()) {
      SW_CHECK(literal.offset > previous && literal.offset < std::ssize(input));
      previous = literal.offset;
      if (literal.kind != LiteralKind::kString) continue;

      SW_CHECK(input[literal.offset] == '\'');
      LiteralLifter other;
      const std::string changed = std::string(input).insert(literal.offset + 1, "x;");
      SW_CHECK(other.lift(changed) && other.key() == lifter.key());
    }
    // What is lifted is cached as one statement.
    SW_CHECK(parse(std::string(input)).size() <= 1);
  }
}

}  // namespace sw::test
