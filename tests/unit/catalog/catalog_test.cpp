#include <gtest/gtest.h>

#include "catalog/catalog_snapshot.h"
#include "catalog/entries/view_entry.h"
#include "catalog/identifier_list.h"
#include "catalog/store/object_codec.h"
#include "catalog/user_types.h"
#include "expr/function_registry.h"
#include "support/sql_state_of.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr Oid kSchema = 100;

std::shared_ptr<ViewEntry> make_view(Oid oid, std::string name, Oid source) {
  auto view = std::make_shared<ViewEntry>();
  view->oid = oid;
  view->parent = kSchema;
  view->name = std::move(name);
  view->query = {.outline = R"(SELECT t."0" AS a FROM relation."0" t)",
                 .ranges = {{.name = "t", .relation = source, .used_columns = {0}}}};
  view->columns = {{.name = "a", .type = {varchar_type(), 14}, .comment = "note"}};
  return view;
}

DecodedObject decode(const std::string& bytes) {
  UserTypes types;
  return decode_objects({&bytes, 1}, FunctionRegistry::builtin(), types).at(0);
}

TEST(CatalogSnapshot, ChangingACopyLeavesTheOriginal) {
  CatalogSnapshot original;
  original.put(make_view(1, "old", 7), {});
  CatalogSnapshot copy(original, 1);
  copy.put(make_view(1, "new", 8), {});

  EXPECT_EQ(original.find_relation(kSchema, "old")->oid, 1U);
  EXPECT_EQ(original.find_relation(kSchema, "new"), nullptr);
  EXPECT_EQ(original.dependents_of(7).size(), 1U);
  EXPECT_EQ(copy.find_relation(kSchema, "old"), nullptr);
  EXPECT_EQ(copy.find_relation(kSchema, "new")->oid, 1U);
  EXPECT_TRUE(copy.dependents_of(7).empty());
  EXPECT_EQ(copy.dependents_of(8).size(), 1U);
}

TEST(ObjectCodec, ReadsBackWhatItWrote) {
  const std::string bytes = encode_object(*make_view(20000, "v", 7)).bytes;
  const DecodedObject decoded = decode(bytes);

  EXPECT_EQ(decoded.highest_oid, 20000U);
  EXPECT_EQ(decoded.object->as<ViewEntry>()->columns[0].type, (ColumnType{varchar_type(), 14}));
  EXPECT_EQ(encode_object(*decoded.object).bytes, bytes);
}

TEST(ObjectCodec, RefusesDamagedBytesAndLaterVersions) {
  const auto state_of = [](const std::string& bytes) {
    return test::sql_state_of([&] { decode(bytes); });
  };
  std::string bytes = encode_object(*make_view(20000, "v", 7)).bytes;
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_EQ(state_of(bytes.substr(0, size)), "XX001") << size;
  }
  EXPECT_EQ(state_of(bytes + "x"), "XX001");
  ++bytes[0];
  EXPECT_EQ(state_of(bytes), "0A000");
}

TEST(IdentifierList, FoldsUnquotesAndRefuses) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(split_identifiers(R"( One , "T""w,o")", ','), (Names{"one", "T\"w,o"}));
  EXPECT_EQ(split_identifiers(" ", ','), Names());
  for (const std::string_view malformed : {"a,", ",a", "a b", "\"a", "\"a\"b"}) {
    EXPECT_EQ(split_identifiers(malformed, ','), std::nullopt) << malformed;
  }
}

}  // namespace
}  // namespace sw
