// Names of types, and the literals that start with one of the standard's.
#include <charconv>

#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

// `char` is char(1) as a type, but has any length before a literal. So has `bit`.
enum class DefaultLength : std::uint8_t { kOne, kAny };

std::int32_t type_modifier(Parser& p, const ast::Expr& expr) {
  const auto* literal = expr.as<ast::Literal>();
  if (literal == nullptr) {
    p.reject(mistake("type modifiers must be simple constants or identifiers", expr.offset));
    return 0;
  }
  const std::string& text = literal->text;
  std::int32_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::result_out_of_range) {
    p.reject(SqlError(SqlState::kNumericValueOutOfRange,
                      fmt::format("value \"{}\" is out of range for type integer", text)));
  } else if (error != std::errc() || stop != text.data() + text.size()) {
    p.reject(SqlError(SqlState::kInvalidTextRepresentation,
                      fmt::format("invalid input syntax for type integer: \"{}\"", text)));
  }
  return value;
}

std::vector<std::int32_t> optional_modifiers(Parser& p) {
  if (!p.at("(")) return {};
  return type_modifiers(p, parenthesized(p, expressions));
}

std::vector<std::int32_t> optional_precision(Parser& p) {
  if (!p.at("(")) return {};
  return {parenthesized(p, integer)};
}

std::string_view float_type(Parser& p) {
  if (!p.accept("(")) return "float8";
  const int offset = p.offset();
  const std::int32_t bits = integer(p);
  p.expect(")");
  if (bits >= 1 && bits <= 53) return bits <= 24 ? "float4" : "float8";
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format("precision for type float must be {}",
                             bits < 1 ? "at least 1 bit" : "less than 54 bits"))
      .at(offset);
}

// Returns whether it says WITH TIME ZONE.
bool time_zone_clause(Parser& p) {
  if (p.at("with time")) {
    p.expect("with time zone");
    return true;
  }
  if (p.accept("without")) p.expect("time zone");
  return false;
}

// DAY TO SECOND (3) and the like: a mask of the fields, and then any precision.
std::vector<std::int32_t> optional_interval_fields(Parser& p) {
  constexpr std::int32_t kMonth = 1 << 1;
  constexpr std::int32_t kYear = 1 << 2;
  constexpr std::int32_t kDay = 1 << 3;
  constexpr std::int32_t kHour = 1 << 10;
  constexpr std::int32_t kMinute = 1 << 11;
  constexpr std::int32_t kSecond = 1 << 12;
  const std::optional<std::int32_t> fields = p.accept_choice<std::int32_t>({
      {"year to month", kYear | kMonth},
      {"day to hour", kDay | kHour},
      {"day to minute", kDay | kHour | kMinute},
      {"day to second", kDay | kHour | kMinute | kSecond},
      {"hour to minute", kHour | kMinute},
      {"hour to second", kHour | kMinute | kSecond},
      {"minute to second", kMinute | kSecond},
      {"year", kYear},
      {"month", kMonth},
      {"day", kDay},
      {"hour", kHour},
      {"minute", kMinute},
      {"second", kSecond},
  });
  if (!fields) return {};
  if ((*fields & kSecond) != 0 && p.at("(")) return {*fields, parenthesized(p, integer)};
  return {*fields};
}

std::vector<std::int32_t> interval_precision(Parser& p) {
  constexpr std::int32_t kAllFields = 0x7FFF;
  return {kAllFields, parenthesized(p, integer)};
}

// A type that the standard spells with keywords.
std::optional<ast::TypeName> optional_keyword_type(Parser& p, DefaultLength default_length) {
  const int offset = p.offset();
  std::vector<std::int32_t> modifiers;
  std::string_view type;
  if (const auto plain = p.accept_choice<std::string_view>({
          {"int", "int4"},
          {"integer", "int4"},
          {"smallint", "int2"},
          {"bigint", "int8"},
          {"real", "float4"},
          {"double precision", "float8"},
          {"boolean", "bool"},
      })) {
    type = *plain;
  } else if (p.accept("float")) {
    type = float_type(p);
  } else if (p.accept_any("numeric decimal dec")) {
    type = "numeric";
    modifiers = optional_modifiers(p);
  } else if (p.accept("bit")) {
    type = p.accept("varying") ? "varbit" : "bit";
    modifiers = optional_modifiers(p);
  } else if (p.accept("varchar")) {
    type = "varchar";
    modifiers = optional_precision(p);
  } else if (p.accept_any("character char nchar") || p.accept("national character") ||
             p.accept("national char")) {
    type = p.accept("varying") ? "varchar" : "bpchar";
    modifiers = optional_precision(p);
  } else if (p.accept("timestamp")) {
    modifiers = optional_precision(p);
    type = time_zone_clause(p) ? "timestamptz" : "timestamp";
  } else if (p.accept("time")) {
    modifiers = optional_precision(p);
    type = time_zone_clause(p) ? "timetz" : "time";
  } else if (p.accept("interval")) {
    type = "interval";
    modifiers = p.at("(") ? interval_precision(p) : optional_interval_fields(p);
  } else {
    return std::nullopt;
  }
  const bool has_fixed_length = type == "bpchar" || type == "bit";
  if (has_fixed_length && modifiers.empty() && default_length == DefaultLength::kOne)
    modifiers = {1};
  ast::TypeName result = built_in_type(type, offset);
  result.modifiers = std::move(modifiers);
  return result;
}

// As in PostgreSQL, the sizes and the number of dimensions mean nothing.
bool optional_array_bounds(Parser& p) {
  if (p.accept("array")) {
    if (p.accept("[")) {
      integer(p);
      p.expect("]");
    }
    return true;
  }
  const bool is_array = p.at("[");
  while (p.accept("[")) {
    if (!p.at("]")) integer(p);
    p.expect("]");
  }
  return is_array;
}

}  // namespace

ast::TypeName type_name(Parser& p) {
  const int offset = p.offset();
  if (p.accept("setof")) p.refuse("SETOF", offset);
  ast::TypeName type = simple_type_name(p);
  type.is_array = optional_array_bounds(p);
  return type;
}

ast::RoutineType routine_type(Parser& p) {
  const bool is_set = p.accept("setof");
  std::size_t ahead = 1;
  while (p.at(".", ahead)) ahead += 2;
  if (ahead == 1 || !p.at("%", ahead)) return {.type = type_name(p), .is_set = is_set};

  const int offset = p.offset();
  if (!at_type_or_function_name(p)) p.fail();
  ast::NameList parts{label(p)};
  while (p.accept(".")) parts.push_back(label(p));
  p.expect("% type");
  std::string column = std::move(parts.back());
  parts.pop_back();
  return {{qualified(p, std::move(parts), offset)}, std::move(column), is_set};
}

ast::TypeName simple_type_name(Parser& p) {
  if (auto type = optional_keyword_type(p, DefaultLength::kOne)) return std::move(*type);
  const int offset = p.offset();
  if (!at_type_or_function_name(p)) p.fail();
  ast::NameList parts{label(p)};
  while (p.accept(".")) parts.push_back(label(p));
  return {.name = qualified(p, std::move(parts), offset), .modifiers = optional_modifiers(p)};
}

ast::TypeName built_in_type(std::string_view name, int offset) {
  return {.name = {.schema = "pg_catalog", .name = std::string(name), .offset = offset}};
}

std::vector<std::int32_t> type_modifiers(Parser& p, const ast::ExprList& values) {
  std::vector<std::int32_t> modifiers;
  modifiers.reserve(values.size());
  for (const ast::ExprPtr& value : values) modifiers.push_back(type_modifier(p, *value));
  return modifiers;
}

// Each of these words can also name a column, so what follows it decides.
bool at_keyword_typed_literal(const Parser& p) {
  if (p.peek().category != Keyword::Category::kColumnName) return p.at("double precision");
  if (p.at("national")) return p.at_any("character char", 1);
  const bool goes_on = p.token(1).is_string() || p.at("(", 1);
  if (p.at_any("bit character char nchar")) return goes_on || p.at("varying", 1);
  if (p.at_any("timestamp time")) return goes_on || p.at("with time", 1) || p.at("without", 1);
  return goes_on && (p.at_any("int integer smallint bigint real float numeric decimal dec") ||
                     p.at_any("boolean varchar interval"));
}

ast::ExprPtr keyword_typed_literal(Parser& p) {
  ast::Cast cast;
  if (p.at("interval") && !p.at("(", 1)) {
    cast.type = built_in_type("interval", p.offset());
    p.advance();
    cast.operand = string_literal(p);
    cast.type.modifiers = optional_interval_fields(p);
  } else {
    cast.type = *optional_keyword_type(p, DefaultLength::kAny);
    cast.operand = string_literal(p);
  }
  return make_expr(p, std::move(cast), -1);
}

}  // namespace sw::grammar
