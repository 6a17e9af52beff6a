// An index of any access method, reached through the interfaces that the table uses.
#pragma once

#include <string>
#include <vector>

#include "index/index_fixture.h"
#include "types/builtin_types.h"

namespace sw::test {

using Values = std::vector<Value>;
using Tids = std::vector<Tid>;

inline Value integer(std::int64_t number) { return Value::from_int(number); }

inline IndexShape shape_of(std::initializer_list<KeyColumn> keys) {
  IndexShape shape;
  for (const KeyColumn& key : keys) shape.keys.push_back({key});
  return shape;
}

class MethodFixture : public StorageFixture {
 protected:
  explicit MethodFixture(const AccessMethod& method) : method_(method) {}

  void create(const IndexShape& shape) {
    index_ = method_.open(*storage_, storage_->create_file(Persistence::kUnlogged), "i", shape);
  }

  // Row n gets row_tid(n).
  void load(const IndexShape& shape, std::uint32_t rows, FunctionRef<Values(std::uint32_t)> row,
            DuplicateCheck check_duplicates) {
    const auto loader =
        method_.start_load(*storage_, "i", shape, {.workers = 2, .memory_bytes = 4 * kMiB});
    for (std::uint32_t i = 0; i < rows; ++i) loader->add(i / 1000 % 2, row(i), row_tid(i));
    index_ = method_.open(*storage_, loader->finish(check_duplicates), "i", shape);
  }
  void load(const IndexShape& shape, std::uint32_t rows, FunctionRef<Values(std::uint32_t)> row) {
    load(shape, rows, row, [](Row, std::span<const Tid>) { FAIL() << "unexpected duplicates"; });
  }

  static Tids find(IndexCursor& cursor, const std::vector<ScanKey>& keys) {
    cursor.seek(keys);
    Tids tids;
    for (IndexMatch match; cursor.next(match);) tids.push_back(match.root);
    return tids;
  }
  Tids find(const std::vector<ScanKey>& keys) { return find(*index_->open_cursor({}), keys); }

  IndexStatistics check() {
    return index_->check([](Tid) { return false; }, interrupt_);
  }
  Value parse(const Type* type, std::string_view text) {
    return type->parse_text(text, {}, arena_);
  }

  const AccessMethod& method_;
  std::unique_ptr<Index> index_;
  Arena arena_;
};

}  // namespace sw::test
