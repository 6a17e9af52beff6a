#include <algorithm>

#include "types/conversion.h"
#include "types/geometry/geometry.h"
#include "types/type_family.h"

namespace sw {
namespace {

// Reads "(x,y)" or "x,y", and lists of those. Spaces may stand anywhere between the parts.
class CoordinateReader {
 public:
  CoordinateReader(const Type& type, std::string_view text, Arena& arena)
      : type_(type), text_(text), rest_(text), arena_(arena) {}

  bool take(char symbol) {
    skip_spaces(rest_);
    return take_char(rest_, symbol);
  }
  void expect(char symbol) {
    if (!take(symbol)) throw invalid();
  }

  Point point() {
    const bool is_enclosed = take('(');
    const double x = number();
    expect(',');
    const double y = number();
    if (is_enclosed) expect(')');
    return {x, y};
  }

  // Takes a parenthesis that encloses several points, as opposed to the first of them.
  bool take_outer_parenthesis() {
    skip_spaces(rest_);
    if (!rest_.starts_with('(')) return false;
    const bool is_outer =
        trim_spaces(rest_.substr(1)).starts_with('(') || std::ranges::count(rest_, '(') == 1;
    return is_outer && take('(');
  }

  void finish() {
    if (!trim_spaces(rest_).empty()) throw invalid();
  }

 private:
  SqlError invalid() const { return invalid_input(type_.name(), text_); }

  double number() {
    const std::string_view digits = take_while(rest_, [](char c) { return c != ',' && c != ')'; });
    try {
      return float8_type()->parse_text(digits, {}, arena_).as_double();
    } catch (const SqlError& error) {
      if (error.state() == SqlState::kInvalidTextRepresentation) throw invalid();
      throw;
    }
  }

  const Type& type_;
  std::string_view text_;
  std::string_view rest_;
  Arena& arena_;
};

void append_point_text(Point point, const FormatContext& context, std::string& out) {
  out.push_back('(');
  float8_type()->append_text(Value::from_double(point.x), context, out);
  out.push_back(',');
  float8_type()->append_text(Value::from_double(point.y), context, out);
  out.push_back(')');
}

Point read_binary_point(BinaryInput& in) { return {in.read<double>(), in.read<double>()}; }

void append_binary_point(Point point, std::string& out) {
  append_big_endian(point.x, out);
  append_big_endian(point.y, out);
}

class PointType final : public Type {
 public:
  PointType()
      : Type({.oid = type_oid::kPoint,
              .name = "point",
              .category = TypeCategory::kGeometric,
              .length = sizeof(Point)}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    CoordinateReader in(*this, text, arena);
    const Point point = in.point();
    in.finish();
    return point.to_value(arena);
  }
  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    append_point_text(Point::from_value(value), context, out);
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    BinaryInput in(bytes);
    const Point point = read_binary_point(in);
    in.finish();
    return point.to_value(arena);
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    append_binary_point(Point::from_value(value), out);
  }
};

class BoxType final : public Type {
 public:
  BoxType()
      : Type({.oid = type_oid::kBox,
              .name = "box",
              .category = TypeCategory::kGeometric,
              .length = sizeof(Box),
              .array_delimiter = ';'}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    CoordinateReader in(*this, text, arena);
    const bool is_enclosed = in.take_outer_parenthesis();
    const Point corner = in.point();
    in.take(',');
    const Point opposite = in.point();
    if (is_enclosed) in.expect(')');
    in.finish();
    return Box::spanning(corner, opposite).to_value(arena);
  }
  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    const Box box = Box::from_value(value);
    append_point_text(box.high, context, out);
    out.push_back(',');
    append_point_text(box.low, context, out);
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    BinaryInput in(bytes);
    const Point corner = read_binary_point(in);
    const Point opposite = read_binary_point(in);
    in.finish();
    return Box::spanning(corner, opposite).to_value(arena);
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    const Box box = Box::from_value(value);
    append_binary_point(box.high, out);
    append_binary_point(box.low, out);
  }
};

}  // namespace

void add_geometric_types(TypeList& types) {
  types.add(std::make_unique<PointType>(), 1017);
  types.add(std::make_unique<BoxType>(), 1020);
}

}  // namespace sw
