// Values nested more deeply than any stack allows, built here without recursion.
#include <cstdint>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "base/function_ref.h"
#include "base/sql_error.h"
#include "types/builtin_types.h"
#include "types/json/json.h"
#include "types/record.h"

namespace sw {
namespace {

// `header` gives what stands before a member of that many bytes.
std::string wrap_endlessly(const std::string& core, FunctionRef<std::string(std::size_t)> header) {
  constexpr int kDepth = 300'000;
  std::vector<std::string> headers;
  std::size_t size = core.size();
  for (int level = 0; level < kDepth; ++level) size += headers.emplace_back(header(size)).size();
  std::string bytes;
  for (; !headers.empty(); headers.pop_back()) bytes += headers.back();
  return bytes + core;
}

void expect_too_deep(FunctionRef<void()> work) {
  try {
    work();
    ADD_FAILURE() << "no error";
  } catch (const SqlError& error) {
    EXPECT_EQ(error.state(), SqlState::kStatementTooComplex) << error.what();
  }
}

void expect_every_walk_too_deep(const Type& type, Value value) {
  std::string out;
  expect_too_deep([&] { type.append_text(value, {}, out); });
  expect_too_deep([&] { type.append_binary(value, {}, out); });
  expect_too_deep([&] { type.append_key(value, out); });
  expect_too_deep([&] { type.hash(value); });
}

TEST(DeepValues, JsonbStopsAtTheEndOfTheStack) {
  const std::string empty_array(1, static_cast<char>(JsonKind::kArray));
  const std::string bytes = wrap_endlessly(empty_array, [&](std::size_t size) {
    std::string header = empty_array;
    ByteWriter(header).varint(size);
    return header;
  });
  const JsonView jsonb = JsonView::of_binary(bytes);
  expect_every_walk_too_deep(*find_builtin_type(type_oid::kJsonb), jsonb.value());
  InterruptPacer pacer(nullptr);
  expect_too_deep([&] { jsonb_contains(jsonb, jsonb, pacer); });
}

TEST(DeepValues, RecordsStopAtTheEndOfTheStack) {
  Arena arena;
  const RecordField field{"f", record_type(), Value::from_bytes("")};
  // It ends with the one byte that counts the bytes of the field's value.
  const Bytes shallow = make_record({&field, 1}, arena).as_bytes();
  const std::string bytes = wrap_endlessly("", [&](std::size_t size) {
    std::string header(shallow.substr(0, shallow.size() - 1));
    ByteWriter(header).varint(static_cast<std::uint8_t>(shallow.back()) + size);
    return header;
  });
  const Value record = Value::from_bytes(bytes);
  expect_every_walk_too_deep(*record_type(), record);
  expect_too_deep([&] { record_type()->compare(record, record); });
}

}  // namespace
}  // namespace sw
