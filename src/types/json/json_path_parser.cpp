// Reads a jsonpath by precedence climbing. A parenthesis may open a predicate or a value, so both
// are read by the same rules, and each operator then checks that its operands are of the right
// sort.
#include <optional>
#include <utility>
#include <vector>

#include "base/stack_depth.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/json/json.h"
#include "types/json/json_path.h"
#include "types/json/json_path_lexer.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

class JsonPathParser {
 public:
  JsonPathParser(std::string_view text, const FormatContext& context)
      : rest_(text), context_(context) {}

  std::string parse() && {
    const std::string_view text = rest_;
    advance();
    if (token_.kind == TokenKind::kEnd) throw invalid_input("jsonpath", text);
    const bool is_strict = accept("strict");
    if (!is_strict) accept("lax");
    const Chain whole = expression();
    if (token_.kind != TokenKind::kEnd) fail();
    return static_cast<char>(is_strict) + whole.stored;
  }

 private:
  using TokenKind = JsonPathToken::Kind;
  using enum PathStepKind;

  // Each level copies the bytes of those below it, so this also bounds the time.
  static constexpr int kMaxHeight = 1000;

  struct Chain {
    std::string stored;
    int height = 0;

    bool is_predicate() const {
      const PathStep first(stored);
      return first.is_predicate() && first.rest.empty();
    }
  };

  [[noreturn]] void fail() const { throw json_path_syntax_error(token_.text); }

  JsonPathToken advance() { return std::exchange(token_, take_json_path_token(rest_)); }
  // A symbol, or a key word in any case.
  bool at(std::string_view text) const {
    return (token_.kind == TokenKind::kSymbol || token_.kind == TokenKind::kWord) &&
           is_letter(text[0]) == (token_.kind == TokenKind::kWord) &&
           equals_ignoring_case(token_.value, text);
  }
  bool accept(std::string_view text) {
    if (!at(text)) return false;
    advance();
    return true;
  }
  void expect(std::string_view text) {
    if (!accept(text)) fail();
  }
  std::string expect_string() {
    if (token_.kind != TokenKind::kString) fail();
    return advance().value;
  }

  static Chain step(PathStepKind kind, const std::vector<Chain>& operands = {},
                    Bytes payload = {}) {
    Chain chain;
    std::string stored_operands;
    for (const Chain& operand : operands) {
      ByteWriter(stored_operands).sized(operand.stored);
      chain.height = std::max(chain.height, operand.height + 1);
    }
    if (chain.height > kMaxHeight) {
      throw SqlError(SqlState::kStatementTooComplex, "jsonpath is nested too deeply")
          .detail(fmt::format("Operators, filters and subscripts may nest {} levels deep.",
                              kMaxHeight));
    }
    ByteWriter out(chain.stored);
    out.fixed(kind);
    out.sized(payload);
    out.sized(stored_operands);
    return chain;
  }

  Chain constant(JsonKind kind, Bytes payload) {
    return step(kConstant, {}, make_jsonb_scalar(kind, payload, scratch_).bytes());
  }

  Chain of_sort(bool is_predicate, Chain chain) const {
    if (chain.is_predicate() != is_predicate) fail();
    return chain;
  }
  Chain enclosed(bool is_predicate) {
    expect("(");
    Chain inner = of_sort(is_predicate, expression());
    expect(")");
    return inner;
  }

  std::optional<PathStepKind> infix_operator() const {
    if (at("starts")) return kStartsWith;
    for (const PathStepKind kind :
         {kOr, kAnd, kEqual, kNotEqual, kLess, kLessOrEqual, kGreater, kGreaterOrEqual, kLikeRegex,
          kAdd, kSubtract, kMultiply, kDivide, kModulo}) {
      if (at(path_step_name(kind))) return kind;
    }
    return std::nullopt;
  }

  // Takes the operators that bind tighter than `floor`.
  Chain expression(int floor = 0) {
    Chain left = prefixed();
    while (true) {
      const std::optional<PathStepKind> kind = infix_operator();
      if (!kind || path_operator_precedence(*kind) <= floor) return left;
      const bool is_logic = kind == kOr || kind == kAnd;
      if (left.is_predicate() != is_logic) fail();
      advance();
      if (kind == kLikeRegex) {
        left = like_regex(left);
      } else if (kind == kStartsWith) {
        expect("with");
        if (token_.kind != TokenKind::kString && token_.kind != TokenKind::kVariable) fail();
        left = step(kStartsWith, {left, primary()});
      } else {
        left = step(*kind, {left, of_sort(is_logic, expression(path_operator_precedence(*kind)))});
      }
    }
  }

  Chain like_regex(const Chain& subject) {
    const std::string pattern = expect_string();
    const std::string given = accept("flag") ? expect_string() : "";
    constexpr std::string_view kFlags = "ismxq";
    if (given.find_first_not_of(kFlags) != std::string::npos) {
      throw SqlError(SqlState::kSyntaxError, "invalid input syntax for type jsonpath")
          .detail(fmt::format("The flags of like_regex are \"{}\".", kFlags));
    }
    const auto is_given = [&](char flag) { return given.find(flag) != std::string::npos; };
    if (is_given('x') && !is_given('q')) throw unsupported("the flag \"x\" of like_regex");
    if (!is_given('q') && context_.names != nullptr) context_.names->check_regex(pattern);
    std::string flags;
    std::ranges::copy_if(kFlags, std::back_inserter(flags), is_given);
    return step(kLikeRegex, {subject}, flags + ':' + pattern);
  }

  Chain prefixed() {
    check_stack_depth();
    if (at("+") || at("-")) {
      const PathStepKind sign = advance().value == "+" ? kPlus : kMinus;
      return with_sign(sign, of_sort(false, prefixed()));
    }
    if (accept("!")) return step(kNot, {accept("exists") ? existence() : enclosed(true)});
    if (accept("exists")) return existence();
    if (!accept("(")) return with_accessors(primary());

    Chain inner = expression();
    expect(")");
    if (!inner.is_predicate() || !accept("is")) return with_accessors(std::move(inner));
    expect("unknown");
    return step(kIsUnknown, {inner});
  }

  Chain existence() { return step(kExists, {enclosed(false)}); }

  // A number takes the sign into itself.
  Chain with_sign(PathStepKind sign, const Chain& operand) {
    const PathStep first(operand.stored);
    const JsonView value = JsonView::of_binary(first.payload);
    if (first.kind != kConstant || !first.rest.empty() || value.kind() != JsonKind::kNumber) {
      return step(sign, {operand});
    }
    if (sign == kPlus) return operand;
    const Value negated = numeric::negate(Value::from_bytes(value.payload()), scratch_);
    return constant(JsonKind::kNumber, negated.as_bytes());
  }

  Chain primary() {
    if (token_.kind == TokenKind::kString) return constant(JsonKind::kString, advance().value);
    if (token_.kind == TokenKind::kVariable) return step(kVariable, {}, advance().value);
    if (token_.kind == TokenKind::kNumber) {
      const Value number = numeric_type()->parse_text(advance().value, {}, scratch_);
      return constant(JsonKind::kNumber, number.as_bytes());
    }
    // Unlike the other key words, these are in small letters only.
    if (token_.text == "null" || token_.text == "true" || token_.text == "false") {
      return step(kConstant, {}, parse_jsonb(advance().value, scratch_).as_bytes());
    }
    if (accept("$")) return step(kRoot);
    if (accept("@")) {
      if (filter_depth_ > 0) return step(kCurrent);
      throw SqlError(SqlState::kSyntaxError, "@ is not allowed in root expressions");
    }
    expect("last");
    if (subscript_depth_ > 0) return step(kLast);
    throw SqlError(SqlState::kSyntaxError, "LAST is allowed only in array subscripts");
  }

  Chain with_accessors(Chain chain) {
    while (at(".") || at("[") || at("?")) {
      const Chain accessor = accept(".") ? after_dot() : (accept("[") ? subscripts() : filter());
      chain.stored += accessor.stored;
      chain.height = std::max(chain.height, accessor.height);
    }
    return chain;
  }

  Chain filter() {
    expect("?");
    ++filter_depth_;
    const Chain predicate = enclosed(true);
    --filter_depth_;
    return step(kFilter, {predicate});
  }

  Chain subscripts() {
    if (accept("*")) {
      expect("]");
      return step(kAllElements);
    }
    ++subscript_depth_;
    std::vector<Chain> bounds;
    do {
      bounds.push_back(of_sort(false, expression()));
      bounds.push_back(accept("to") ? of_sort(false, expression()) : Chain());
    } while (accept(","));
    --subscript_depth_;
    expect("]");
    return step(kElements, bounds);
  }

  Chain after_dot() {
    if (accept("*")) return step(kAllMembers);
    if (accept("**")) return descendants();
    if (token_.kind != TokenKind::kWord) return step(kMember, {}, expect_string());
    const std::string name = advance().value;
    if (!at("(")) return step(kMember, {}, name);
    for (const PathStepKind method :
         {kType, kSize, kDouble, kCeiling, kFloor, kAbs, kKeyValue, kDatetime}) {
      if (!equals_ignoring_case(name, path_step_name(method))) continue;
      advance();
      std::vector<Chain> arguments;
      if (method == kDatetime && token_.kind == TokenKind::kString) arguments.push_back(primary());
      expect(")");
      return step(method, arguments);
    }
    fail();
  }

  Chain descendants() {
    PathLevels levels;
    if (accept("{")) {
      levels.first = level();
      levels.last = accept("to") ? level() : levels.first;
      expect("}");
    }
    char payload[sizeof levels];
    store(payload, levels);
    return step(kDescendants, {}, {payload, sizeof payload});
  }

  std::uint32_t level() {
    if (accept("last")) return PathLevels::kLast;
    if (token_.kind != TokenKind::kNumber || !std::ranges::all_of(token_.value, is_digit)) fail();
    return static_cast<std::uint32_t>(
        int4_type()->parse_text(advance().value, {}, scratch_).as_int());
  }

  std::string_view rest_;
  const FormatContext& context_;
  JsonPathToken token_;
  int filter_depth_ = 0;
  int subscript_depth_ = 0;
  Arena scratch_;
};

}  // namespace

Value parse_json_path(std::string_view text, const FormatContext& context, Arena& arena) {
  const std::string stored = JsonPathParser(text, context).parse();
  check_value_size(stored.size());
  return Value::from_bytes(arena.copy(stored));
}

}  // namespace sw
