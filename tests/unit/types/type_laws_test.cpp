// Laws that every ordered type must obey, checked on seeded samples.
#include <functional>
#include <optional>
#include <vector>

#include <gtest/gtest.h>

#include "types/key_encoding.h"
#include "types/ordering.h"
#include "types/sample_values.h"

namespace sw {
namespace {

constexpr std::uint64_t kSampleSeed = 20240229;
constexpr std::size_t kSampleCount = 48;

void for_each_ordered_type(
    const std::function<void(const Type&, const std::vector<Value>&)>& check) {
  for (const Type* type : builtin_types()) {
    const Type* innermost = type->element_type() != nullptr ? type->element_type() : type;
    if (!type->is_ordered() || innermost == record_type()) continue;
    SCOPED_TRACE(fmt::format("type {}, seed {}", type->name(), kSampleSeed));
    test::SampleValues samples(kSampleSeed);
    std::vector<Value> values(type->is_array() ? kSampleCount / 3 : kSampleCount);
    for (Value& value : values) value = samples.next(*type);
    check(*type, values);
  }
}

std::string column_key(const KeyColumn& column, Value value) {
  std::string key;
  append_key_column(column, value, key);
  return key;
}

TEST(TypeLaws, KeysOrderAsValuesCompare) {
  for_each_ordered_type([](const Type& type, const std::vector<Value>& values) {
    for (const bool descending : {false, true}) {
      std::vector<std::string> keys;
      for (const Value value : values) keys.push_back(column_key({&type, descending}, value));
      for (std::size_t i = 0; i < values.size(); ++i) {
        for (std::size_t j = 0; j < values.size(); ++j) {
          const int order = type.compare(values[i], values[j]);
          ASSERT_EQ(three_way(keys[i].compare(keys[j]), 0), descending ? -order : order)
              << to_text(type, values[i]) << " against " << to_text(type, values[j]);
          ASSERT_EQ(keys[i].starts_with(keys[j]), order == 0);
          ASSERT_EQ(type.hash(values[i]) == type.hash(values[j]), order == 0);
        }
      }
    }
  });
}

TEST(TypeLaws, NullKeysLieOutsideAllOthers) {
  for_each_ordered_type([](const Type& type, const std::vector<Value>& values) {
    for (const bool descending : {false, true}) {
      for (const Value value : values) {
        const std::string first_byte = column_key({&type, descending}, value).substr(0, 1);
        ASSERT_LT(column_key({&type, descending, true}, Value()), first_byte);
        ASSERT_GT(column_key({&type, descending, false}, Value()), first_byte);
      }
    }
  });
}

TEST(TypeLaws, ConcatenatedKeysReadBack) {
  for_each_ordered_type([](const Type& type, const std::vector<Value>& values) {
    Arena arena;
    for (const bool descending : {false, true}) {
      const KeyColumn column{&type, descending};
      std::string joined = column_key(column, Value());
      for (const Value value : values) append_key_column(column, value, joined);

      Bytes rest = joined;
      ASSERT_TRUE(read_key_column(column, rest, arena).is_null());
      for (const Value value : values) {
        const Value read = read_key_column(column, rest, arena);
        ASSERT_EQ(type.compare(read, value), 0) << to_text(type, value);
        ASSERT_TRUE(!type.key_is_lossless() || read.is_identical_to(value)) << to_text(type, value);
      }
      ASSERT_TRUE(rest.empty());
    }
  });
}

TEST(TypeLaws, TextAndBinaryFormsReadBack) {
  for_each_ordered_type([](const Type& type, const std::vector<Value>& values) {
    Arena arena;
    for (const Value value : values) {
      const std::string text = to_text(type, value);
      ASSERT_TRUE(type.parse_text(text, {}, arena).is_identical_to(value)) << text;
      std::string binary;
      type.append_binary(value, {}, binary);
      ASSERT_TRUE(type.parse_binary(binary, {}, arena).is_identical_to(value)) << text;
    }
  });
}

// A damaged form may happen to be another value. If so, that value must be a sound one.
TEST(TypeLaws, DamagedBinaryFormsAreRefusedOrSound) {
  test::SampleValues random(kSampleSeed);
  int refused = 0;
  for_each_ordered_type([&](const Type& type, const std::vector<Value>& values) {
    Arena arena;
    for (const Value value : values) {
      std::string binary;
      type.append_binary(value, {}, binary);
      binary.resize(std::max<std::size_t>(binary.size(), 1));
      binary[random.below(binary.size())] = static_cast<char>(random.below(256));
      std::optional<Value> parsed;
      try {
        parsed = type.parse_binary(binary, {}, arena);
      } catch (const SqlError&) {
        ++refused;
        continue;
      }
      const std::string key = column_key({&type}, *parsed);
      Bytes rest = key;
      ASSERT_EQ(type.compare(read_key_column({&type}, rest, arena), *parsed), 0);
    }
  });
  EXPECT_GT(refused, 0);
}

TEST(IntegerKeys, AreShortAndAlikeForEveryWidth) {
  const auto key_of = [](const Type* type, std::int64_t number) {
    return column_key({type}, Value::from_int(number));
  };
  EXPECT_EQ(key_of(int4_type(), 100).size(), 1U);
  EXPECT_EQ(key_of(int4_type(), 5'000'000).size(), 4U);
  EXPECT_EQ(key_of(int8_type(), INT64_MIN).size(), kMaxIntegerKeyBytes);
  EXPECT_EQ(key_of(int2_type(), -300), key_of(int8_type(), -300));
  for (std::int64_t number = -70'000; number < 70'000; ++number) {
    ASSERT_LT(key_of(int8_type(), number), key_of(int8_type(), number + 1));
  }
}

// Indexes on disk hold these bytes.
TEST(StoredKeys, NeverChange) {
  using namespace std::string_literals;
  Arena arena;
  const auto key_of = [&](const Type* type, std::string_view text) {
    return column_key({type}, type->parse_text(text, {}, arena));
  };
  EXPECT_EQ(key_of(int4_type(), "1000"), "\xF8\x03\xE8");
  EXPECT_EQ(key_of(int4_type(), "-1000"), "\x07\xFC\x18");
  EXPECT_EQ(key_of(text_type(), "hi"), "\1hi\0"s);
  EXPECT_EQ(key_of(numeric_type(), "12.50"), "\x01\x04\x22\x19\x64");
  EXPECT_EQ(key_of(float8_type(), "1"), "\x01\xBF\xF0\0\0\0\0\0\0"s);
}

}  // namespace
}  // namespace sw
