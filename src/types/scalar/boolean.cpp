#include "types/conversion.h"
#include "types/scalar/integer.h"
#include "types/type_family.h"

namespace sw {
namespace {

class BooleanType final : public InlineIntegerType {
 public:
  BooleanType()
      : InlineIntegerType({.oid = type_oid::kBool,
                           .name = "bool",
                           .sql_name = "boolean",
                           .category = TypeCategory::kBoolean,
                           .is_preferred = true,
                           .form = StoredForm::kInt8,
                           .length = 1}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    const std::string word = to_lower(trim_spaces(text));
    const auto abbreviates = [&](std::string_view full) { return full.starts_with(word); };
    const bool is_true = std::ranges::any_of(kTrueWords, abbreviates);
    const bool is_false = std::ranges::any_of(kFalseWords, abbreviates);
    if (is_true == is_false) throw invalid_input("boolean", text);
    return Value::from_bool(is_true);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    out.push_back(value.is_true() ? 't' : 'f');
  }
  Value parse_binary(Bytes bytes, const FormatContext&, Arena&) const override {
    return Value::from_bool(parse_big_endian<char>(bytes) != 0);
  }

 private:
  static constexpr std::string_view kTrueWords[] = {"true", "yes", "on", "1"};
  static constexpr std::string_view kFalseWords[] = {"false", "no", "off", "0"};
};

}  // namespace

void add_boolean_type(TypeList& types) { types.add(std::make_unique<BooleanType>(), 1000); }

}  // namespace sw
