#include "types/json/json_path.h"

#include "types/conversion.h"
#include "types/type_family.h"
#include "types/utf8.h"

namespace sw {
namespace {

struct PathStepSyntax {
  PathStepKind kind;
  std::string_view name;
  int precedence = 0;
};

const PathStepSyntax& path_step_syntax(PathStepKind kind) {
  using enum PathStepKind;
  static constexpr PathStepSyntax kNamedSteps[] = {
      {kOr, "||", 1},
      {kAnd, "&&", 2},
      {kEqual, "==", 3},
      {kNotEqual, "!=", 3},
      {kLess, "<", 3},
      {kLessOrEqual, "<=", 3},
      {kGreater, ">", 3},
      {kGreaterOrEqual, ">=", 3},
      {kStartsWith, "starts with", 3},
      {kLikeRegex, "like_regex", 3},
      {kAdd, "+", 4},
      {kSubtract, "-", 4},
      {kMultiply, "*", 5},
      {kDivide, "/", 5},
      {kModulo, "%", 5},
      {kPlus, "+"},
      {kMinus, "-"},
      {kType, "type"},
      {kSize, "size"},
      {kDouble, "double"},
      {kCeiling, "ceiling"},
      {kFloor, "floor"},
      {kAbs, "abs"},
      {kKeyValue, "keyvalue"},
      {kDatetime, "datetime"},
  };
  static constexpr PathStepSyntax kUnnamed{};
  const auto* found = std::ranges::find(kNamedSteps, kind, &PathStepSyntax::kind);
  return found == std::end(kNamedSteps) ? kUnnamed : *found;
}

class JsonPathType final : public Type {
 public:
  JsonPathType() : Type({.oid = type_oid::kJsonpath, .name = "jsonpath"}) {}

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override {
    return parse_json_path(text, context, arena);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    append_json_path_text(JsonPath(value), out);
  }
  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override {
    if (!take_char(bytes, kWireVersion)) throw invalid_binary();
    check_utf8(bytes);
    return parse_json_path(bytes, context, arena);
  }
  void append_binary(Value value, const FormatContext& context, std::string& out) const override {
    out.push_back(kWireVersion);
    append_text(value, context, out);
  }

 private:
  static constexpr char kWireVersion = 1;
};

}  // namespace

std::string_view path_step_name(PathStepKind kind) { return path_step_syntax(kind).name; }

int path_operator_precedence(PathStepKind kind) { return path_step_syntax(kind).precedence; }

void add_json_path_type(TypeList& types) { types.add(std::make_unique<JsonPathType>(), 4073); }

}  // namespace sw
