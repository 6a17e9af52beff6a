#include "types/container/array_text.h"

#include <charconv>
#include <optional>
#include <utility>
#include <vector>

#include "types/container/array_rules.h"
#include "types/conversion.h"

namespace sw {
namespace {

class ArrayParser {
 public:
  ArrayParser(ColumnType element, std::string_view text, const FormatContext& context, Arena& arena)
      : element_(element), text_(text), rest_(text), context_(context), arena_(arena) {}

  Value parse() {
    const std::vector<ArrayDimension> declared = parse_bounds();
    expect('{');
    parse_level(0);
    if (!trim_spaces(rest_).empty()) throw malformed();
    if (declared.empty()) return make_array(elements_, dimensions_, arena_);
    const auto length = &ArrayDimension::length;
    if (!std::ranges::equal(declared, dimensions_, {}, length, length)) throw malformed();
    return make_array(elements_, declared, arena_);
  }

 private:
  SqlError malformed() const {
    return {SqlState::kInvalidTextRepresentation,
            fmt::format("malformed array literal: \"{}\"", text_)};
  }

  bool accept(char c) {
    skip_spaces(rest_);
    return take_char(rest_, c);
  }
  void expect(char c) {
    if (!accept(c)) throw malformed();
  }
  char next() {
    if (rest_.empty()) throw malformed();
    const char c = rest_[0];
    rest_.remove_prefix(1);
    return c;
  }

  std::int32_t parse_bound() {
    if (!rest_.starts_with("+-")) take_char(rest_, '+');
    std::int32_t bound = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), bound);
    if (error != std::errc()) throw malformed();
    rest_.remove_prefix(end - rest_.begin());
    return bound;
  }

  std::vector<ArrayDimension> parse_bounds() {
    std::vector<ArrayDimension> bounds;
    while (accept('[')) {
      std::int32_t lower = 1;
      std::int32_t upper = parse_bound();
      if (accept(':')) lower = std::exchange(upper, parse_bound());
      expect(']');
      if (upper < lower) {
        throw SqlError(SqlState::kArraySubscriptError,
                       "upper bound cannot be less than lower bound");
      }
      const std::int64_t length = std::int64_t{upper} - lower + 1;
      if (length > INT32_MAX) throw malformed();
      bounds.push_back({static_cast<std::int32_t>(length), lower});
      check_array_dimension_count(bounds.size());
    }
    if (!bounds.empty()) expect('=');
    return bounds;
  }

  // Follows an opening brace.
  void parse_level(std::size_t depth) {
    check_array_dimension_count(depth + 1);
    if (depth == dimensions_.size()) dimensions_.push_back({.length = -1});
    std::int32_t length = 0;
    if (!accept('}')) {
      do {
        ++length;
        if (accept('{')) {
          parse_level(depth + 1);
          continue;
        }
        if (element_depth_.value_or(depth) != depth) throw malformed();
        element_depth_ = depth;
        elements_.push_back(guard_.admit(parse_element()));
      } while (accept(element_.type->array_delimiter()));
      expect('}');
    }
    std::int32_t& known = dimensions_[depth].length;
    if (known >= 0 && known != length) throw malformed();
    if (element_depth_ && *element_depth_ + 1 != dimensions_.size()) throw malformed();
    known = length;
  }

  Value parse_element() {
    std::string text;
    if (accept('"')) {
      for (char c = next(); c != '"'; c = next()) text.push_back(c == '\\' ? next() : c);
      return parse_text_as(element_, text, context_, arena_);
    }
    bool has_escape = false;
    std::size_t trimmed_size = 0;
    while (!rest_.starts_with(element_.type->array_delimiter()) && !rest_.starts_with('}')) {
      const char c = next();
      if (c == '"' || c == '{') throw malformed();
      has_escape |= c == '\\';
      text.push_back(c == '\\' ? next() : c);
      if (!is_space(c)) trimmed_size = text.size();
    }
    text.resize(trimmed_size);
    if (text.empty()) throw malformed();
    if (!has_escape && equals_ignoring_case(text, "null")) return {};
    return parse_text_as(element_, text, context_, arena_);
  }

  ColumnType element_;
  std::string_view text_;
  std::string_view rest_;
  const FormatContext& context_;
  Arena& arena_;
  std::vector<ArrayDimension> dimensions_;
  std::vector<Value> elements_;
  ArraySizeGuard guard_;
  std::optional<std::size_t> element_depth_;
};

void append_quoted_element(std::string_view text, char delimiter, std::string& out) {
  const bool is_plain = !text.empty() && !equals_ignoring_case(text, "null") &&
                        text.find(delimiter) == std::string_view::npos &&
                        text.find_first_of("{}\"\\ \t\n\r\v\f") == std::string_view::npos;
  if (!is_plain) out.push_back('"');
  for (const char c : text) {
    if (c == '"' || c == '\\') out.push_back('\\');
    out.push_back(c);
  }
  if (!is_plain) out.push_back('"');
}

void append_array_level(const Type& element, std::span<const ArrayDimension> dimensions,
                        ArrayView::Iterator& next, const FormatContext& context, std::string& out) {
  out.push_back('{');
  for (std::int32_t i = 0; !dimensions.empty() && i < dimensions[0].length; ++i) {
    if (i > 0) out.push_back(element.array_delimiter());
    if (dimensions.size() > 1) {
      append_array_level(element, dimensions.subspan(1), next, context, out);
      continue;
    }
    if ((*next).is_null()) {
      out += "NULL";
    } else {
      append_quoted_element(to_text(element, *next, context), element.array_delimiter(), out);
    }
    ++next;
  }
  out.push_back('}');
}

}  // namespace

Value parse_array_text(ColumnType element, std::string_view text, const FormatContext& context,
                       Arena& arena) {
  return ArrayParser(element, text, context, arena).parse();
}

void append_array_bounds(const ArrayView& array, std::string& out) {
  for (const ArrayDimension& dimension : array.dimensions()) {
    out += fmt::format("[{}:{}]", dimension.lower, dimension.upper());
  }
}

void append_array_text(const Type& element, const ArrayView& array, const FormatContext& context,
                       std::string& out) {
  const auto is_shifted = [](const ArrayDimension& dimension) { return dimension.lower != 1; };
  if (std::ranges::any_of(array.dimensions(), is_shifted)) {
    append_array_bounds(array, out);
    out.push_back('=');
  }
  ArrayView::Iterator next = array.begin();
  append_array_level(element, array.dimensions(), next, context, out);
}

}  // namespace sw
