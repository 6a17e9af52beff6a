// The input is a type's name on a line, and then a value, which is read as text and as binary.
// Whatever is accepted must survive both forms.
#include <string>

#include "base/function_ref.h"
#include "fuzz_target.h"
#include "types/builtin_types.h"
#include "types/utf8.h"

namespace sw::test {
namespace {

void check_same_text(const Type& type, const std::string& text, FunctionRef<Value()> read_back) {
  try {
    const std::string again = to_text(type, read_back());
    if (again != text) panic(fmt::format("{} {} comes back as {}", type.name(), text, again));
  } catch (const SqlError& error) {
    panic(fmt::format("{} {} is not read back: {}", type.name(), text, error.what()));
  }
}

void check_round_trips(const Type& type, Value value, Arena& arena) {
  const std::string text = to_text(type, value);
  std::string binary;
  type.append_binary(value, {}, binary);
  check_same_text(type, text, [&] { return type.parse_text(text, {}, arena); });
  check_same_text(type, text, [&] { return type.parse_binary(binary, {}, arena); });
  if (!type.is_ordered()) return;

  std::string key;
  type.append_key(value, key);
  Bytes rest = key;
  SW_CHECK(type.compare(type.read_key(rest, arena), value) == 0 && rest.empty());
}

}  // namespace

void fuzz(Bytes input) {
  const Type* type = find_builtin_type(take_line(input));
  if (type == nullptr || type->category() == TypeCategory::kPseudo) return;
  Arena arena;
  try {
    check_round_trips(*type, type->parse_binary(input, {}, arena), arena);
  } catch (const SqlError& error) {
    if (error.state() == SqlState::kInternalError) throw;
  }
  check_utf8(input);
  check_round_trips(*type, type->parse_text(input, {}, arena), arena);
}

}  // namespace sw::test
