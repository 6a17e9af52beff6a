#include "types/sample_values.h"

#include <vector>

#include "types/array.h"

namespace sw::test {

std::string SampleValues::pick(std::initializer_list<const char*> choices) {
  return choices.begin()[below(choices.size())];
}

std::string SampleValues::repeat(std::initializer_list<const char*> choices,
                                 std::uint64_t max_count) {
  std::string out;
  for (std::uint64_t count = below(max_count + 1); count > 0; --count) out += pick(choices);
  return out;
}

std::string SampleValues::integer(int bits) {
  const std::uint64_t shift = 64 - bits + below(bits);
  const std::int64_t pattern = below(4) == 0 ? INT64_MIN : static_cast<std::int64_t>(random_());
  return std::to_string(below(2) == 0 ? pattern >> shift : ~(pattern >> shift));
}

std::string SampleValues::decimal() {
  if (below(10) == 0) return pick({"NaN", "Infinity", "-Infinity", "0", "-0.00", "1.0", "1.00"});
  const std::uint64_t length = below(5) == 0 ? 30 : 2;
  return pick({"0", "-0"}) + repeat({"0", "1", "9"}, length) + "." +
         repeat({"0", "1", "9"}, length);
}

std::string SampleValues::date() {
  return pick({"0001", "1969", "1999", "2000", "2024"}) + pick({"-01-01", "-02-28", "-12-31"});
}

std::string SampleValues::clock() { return pick({"00:00", "12:34:56", "23:59:59.999999"}); }

std::string SampleValues::json(int depth) {
  const std::uint64_t shape = below(depth == 0 ? 1 : 3);
  if (shape == 0)
    return pick({"null", "true", "false", "1", "1.0", "-2.5", "\"\"", "\"a\"", "\"\\n\""});
  std::string members;
  for (std::uint64_t count = below(3); count > 0; --count) {
    if (shape == 2) members += pick({"\"a\":", "\"b\":", "\"aa\":"});
    members += json(depth - 1) + (count > 1 ? "," : "");
  }
  return shape == 1 ? "[" + members + "]" : "{" + members + "}";
}

std::string SampleValues::array(const Type& element) {
  std::vector<Value> elements(below(5));
  for (Value& value : elements) value = below(5) == 0 ? Value() : next(element);
  const ArrayDimension square[] = {{2, 1}, {2, -1}};
  const Value value = elements.size() == 4 ? make_array(elements, square, arena_)
                                           : make_array(elements, arena_, below(4) == 0 ? 0 : 1);
  return to_text(*element.array_type(), value);
}

std::string SampleValues::range(const Type& element) {
  if (below(10) == 0) return "empty";
  const bool is_number = element.category() == TypeCategory::kNumeric;
  const std::string lower =
      is_number ? pick({"", "-1", "1", "2"}) : pick({"", "1999-01-01", "2000-01-01"});
  const std::string upper =
      is_number ? pick({"", "2", "3"}) : pick({"", "2000-01-01", "2000-01-02"});
  return pick({"[", "("}) + lower + "," + upper + pick({"]", ")"});
}

std::string SampleValues::text(const Type& type) {
  using namespace type_oid;
  if (type.oid() == kInt2Vector || type.oid() == kOidVector) return repeat({"0 ", "1 ", "300 "}, 3);
  if (type.is_array()) return array(*type.element_type());
  if (type.is_range()) return range(*type.element_type());
  if (type.is_multirange()) {
    return "{" + range(*type.element_type()) + "," + range(*type.element_type()) + "}";
  }
  switch (type.key_family()) {
    case kBool:
      return pick({"t", "f"});
    case kInt8:
      return integer(8 * type.length());
    case kOid:
    case kXid:
      return pick({"0", "1", "300", "2147483648", "4294967295"});
    case kTid:
      return pick({"(0,", "(1,", "(70000,"}) + pick({"1)", "2)", "256)"});
    case kFloat8:
    case kNumeric:
      return decimal();
    case kBytea:
      return "\\x" + repeat({"00", "01", "02", "ff"}, 3);
    case kUuid:
      return pick({"00", "7f", "ff"}) + std::string(28, '0') + pick({"00", "01", "ff"});
    case kDate:
      return below(8) == 0 ? pick({"infinity", "-infinity"}) : date() + pick({"", " BC"});
    case kTime:
      return clock();
    case kTimetz:
      return clock() + pick({"+00", "+01", "-11:25:04", "+15:59"});
    case kVarbit:
      return repeat({"0", "1", "0000000", "1111111"}, 3);
    case kMoney:
      return integer(56);
    case kMacaddr:
    case kMacaddr8:
      return pick({"00", "7f", "ff"}) + "00000000" + pick({"00", "01", "ff"});
    case kLsn:
      return pick({"0/", "7FFFFFFF/", "FFFFFFFF/"}) + pick({"0", "1", "FFFFFFFF"});
    case kXid8:
      return pick({"0", "1", "9223372036854775808", "18446744073709551615"});
    case kTimestamp:
    case kTimestamptz:
      return below(8) == 0 ? pick({"infinity", "-infinity"}) : date() + " " + clock();
    case kInterval:
      return pick({"", "1 mon ", "-2 years "}) + pick({"", "30 days ", "-1 day "}) +
             pick({"00:00", "24:00", "-00:00:00.5"});
    case kInet:
      if (type.oid() == kCidr)
        return pick({"10/8", "10/9", "10.128/9", "0.0.0.0/0", "::1", "fe80::/10"});
      return pick({"10.0.0.1", "10.128.0.0", "9.255.0.0", "::1", "fe80::"}) +
             pick({"", "/0", "/8", "/9"});
    case kTsvector:
      return repeat({"a ", "ab:1 ", "b:1A,300 ", "é:2 ", "'a b' "}, 3);
    case kTsquery:
      if (below(10) == 0) return "";
      return repeat({"a & ", "!b | ", "a:* <-> ", "(é | b) <2> "}, 2) + pick({"a", "ab", "a:B"});
    case kJsonb:
      return json(2);
    case kChar:
      return pick({"", "a", "z", "\\377"});
    default:
      return repeat({"a", "b", " ", "\1", "é", "\"", "\\", ",", "NULL"}, 3);
  }
}

}  // namespace sw::test
