// Functions that build text from values of any type.
#include <charconv>
#include <optional>

#include "expr/function_family.h"
#include "expr/functions/string_slicing.h"
#include "types/builtin_types.h"
#include "types/network_address.h"
#include "types/numeric/arithmetic.h"
#include "types/quoting.h"
#include "types/scalar/string.h"
#include "types/utf8.h"

namespace sw {
namespace {

std::string printed_argument(const Call& call, std::size_t index) {
  return to_text(call.type(index), call[index], call.context.format);
}

// As a cast to text spells it, which for a few types is not how they print.
std::string argument_as_text(const Call& call, std::size_t index) {
  if (&call.type(index) == bool_type()) return call[index].is_true() ? "true" : "false";
  if (&call.type(index) == bpchar_type()) return std::string(without_padding(call.bytes(index)));
  const std::string text = printed_argument(call, index);
  if (call.type(index).oid() != type_oid::kInet || text.find('/') != std::string::npos) return text;
  return fmt::format("{}/{}", text, NetworkAddress::from_value(call[index]).prefix);
}

Value concatenate_as_text(const Call& call) {
  return concatenate(argument_as_text(call, 0), argument_as_text(call, 1), call.arena());
}

Value join_arguments(const Call& call, std::size_t first, Bytes separator) {
  std::string joined;
  bool is_first = true;
  for (std::size_t i = first; i < call.args.size(); ++i) {
    if (call[i].is_null()) continue;
    if (!is_first) joined += separator;
    is_first = false;
    call.type(i).append_text(call[i], call.context.format, joined);
    check_value_size(joined.size());
  }
  return call.copy(joined);
}

Value concat_with_separator(const Call& call) {
  return call[0].is_null() ? Value() : join_arguments(call, 1, call.bytes(0));
}

Value quote_argument(const Call& call) {
  return call.copy(call[0].is_null() ? "NULL" : quote_literal(argument_as_text(call, 0)));
}

// format(), whose specifiers are %[position$][-][width]type.
class TextFormatter {
 public:
  explicit TextFormatter(const Call& call) : call_(call), rest_(call.bytes(0)) {}

  std::string run() {
    std::string out;
    while (true) {
      out += take_while(rest_, [](char c) { return c != '%'; });
      if (!take_char(rest_, '%')) return out;
      out += take_char(rest_, '%') ? "%" : expand_specifier();
      check_value_size(out.size());
      call_.context.check_interrupt();
    }
  }

 private:
  static SqlError invalid(std::string message) {
    return {SqlState::kInvalidParameterValue, std::move(message)};
  }

  static SqlError number_out_of_range() {
    return {SqlState::kNumericValueOutOfRange, "number is out of range"};
  }

  std::size_t take_number() {
    const std::string_view digits = take_while(rest_, is_digit);
    std::int32_t number = 0;
    if (std::from_chars(digits.begin(), digits.end(), number).ec ==
        std::errc::result_out_of_range) {
      throw number_out_of_range();
    }
    return number;
  }

  std::size_t take_argument() {
    if (next_ == 0) throw invalid("format specifies argument 0, but arguments are numbered from 1");
    if (next_ >= call_.args.size()) throw invalid("too few arguments for format()");
    return next_++;
  }

  std::optional<std::size_t> take_position() {
    const std::string_view start = rest_;
    const std::size_t position = take_number();
    if (take_char(rest_, '$')) return position;
    rest_ = start;
    return std::nullopt;
  }

  std::int64_t take_width_argument() {
    next_ = take_position().value_or(next_);
    const std::size_t index = take_argument();
    if (call_[index].is_null()) return 0;
    return int4_type()->parse_text(printed_argument(call_, index), {}, call_.arena()).as_int();
  }

  std::string expand_specifier() {
    const std::optional<std::size_t> position = take_position();
    bool pads_right = !take_while(rest_, [](char c) { return c == '-'; }).empty();
    std::size_t width = 0;
    if (take_char(rest_, '*')) {
      const std::int64_t given = take_width_argument();
      if (given == INT32_MIN) throw number_out_of_range();
      pads_right |= given < 0;
      width = std::abs(given);
    } else {
      width = take_number();
    }
    check_value_size(width);

    next_ = position.value_or(next_);
    std::string text = convert_argument();
    const std::size_t padding = width - std::min(width, utf8_length(text));
    return text.insert(pads_right ? text.size() : 0, padding, ' ');
  }

  std::string convert_argument() {
    if (rest_.empty()) throw invalid("unterminated format() type specifier");
    const std::string_view type = utf8_prefix(rest_, 1);
    if (type != "s" && type != "I" && type != "L") {
      throw invalid(fmt::format("unrecognized format() type specifier \"{}\"", type));
    }
    rest_.remove_prefix(1);
    const std::size_t index = take_argument();
    if (call_[index].is_null()) {
      if (type != "I") return type == "L" ? "NULL" : "";
      throw SqlError(SqlState::kNullValueNotAllowed,
                     "null values cannot be formatted as an SQL identifier");
    }
    std::string text = printed_argument(call_, index);
    if (type == "s") return text;
    return type == "L" ? quote_literal(text) : quote_identifier(text);
  }

  const Call& call_;
  std::string_view rest_;
  std::size_t next_ = 1;
};

Value format_text(const Call& call) {
  return call[0].is_null() ? Value() : call.copy(TextFormatter(call).run());
}

// Each unit takes over once the previous one would need five digits.
Value pretty_size(const Call& call) {
  static constexpr std::string_view kUnits[] = {"kB", "MB", "GB", "TB", "PB"};
  constexpr std::int64_t kLimit = 10 * 1024;
  Arena& arena = call.arena();
  const auto whole = [&](std::int64_t number) { return numeric::from_integer(number, arena); };
  const auto is_within = [&](Value number, std::int64_t limit) {
    return numeric::compare(number, whole(-limit)) > 0 &&
           numeric::compare(number, whole(limit)) < 0;
  };
  const auto spell = [&](Value number, std::string_view unit) {
    return call.copy(fmt::format("{} {}", to_text(*numeric_type(), number), unit));
  };
  const Value bytes = &call.type(0) == numeric_type() ? call[0] : whole(call.integer(0));
  if (is_within(bytes, kLimit)) return spell(bytes, "bytes");
  Value halves = numeric::divide_whole(bytes, whole(512), arena);
  std::size_t unit = 0;
  for (; unit + 1 < std::size(kUnits) && !is_within(halves, 2 * kLimit - 1); ++unit) {
    halves = numeric::divide_whole(halves, whole(1024), arena);
  }
  halves = numeric::add(halves, whole(numeric::sign(halves)), arena);
  return spell(numeric::divide_whole(halves, whole(2), arena), kUnits[unit]);
}

}  // namespace

void add_formatting_functions(FunctionRegistry& registry) {
  registry.add("||(text, anynonarray) -> text", concatenate_as_text).stable_by_casts();
  registry.add("||(anynonarray, text) -> text", concatenate_as_text).stable_by_casts();
  const ScalarFunction concat = [](const Call& call) { return join_arguments(call, 0, ""); };
  registry.add("concat(any) -> text", concat).stable().non_strict().variadic();
  registry.add("concat_ws(text, any) -> text", concat_with_separator)
      .stable()
      .non_strict()
      .variadic();
  registry.add("format(text) -> text", format_text).stable().non_strict();
  registry.add("format(text, any) -> text", format_text).stable().non_strict().variadic();

  registry.add("quote_ident(text) -> text",
               [](const Call& call) { return call.copy(quote_identifier(call.bytes(0))); });
  registry.add("quote_literal(text) -> text", quote_argument);
  registry.add("quote_literal(anyelement) -> text", quote_argument).stable_by_casts();
  registry.add("quote_nullable(text) -> text", quote_argument).non_strict();
  registry.add("quote_nullable(anyelement) -> text", quote_argument).stable_by_casts().non_strict();
  registry.add("pg_size_pretty(int8) -> text", pretty_size);
  registry.add("pg_size_pretty(numeric) -> text", pretty_size);
}

}  // namespace sw
