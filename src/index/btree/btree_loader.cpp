#include "index/btree/btree_loader.h"

#include "index/tree/tree_index.h"
#include "types/integer_key.h"

namespace sw::btree {
namespace {

class EqualKeyCheck final : public tree::RivalCheck {
 public:
  EqualKeyCheck(const KeyCodec& codec, DuplicateCheck check) : codec_(codec), check_(check) {}

  Bytes unique_part(Bytes key) const override { return codec_.key_part(key); }
  bool covers_whole_keys() const override { return !codec_.has_included_columns(); }

  void inspect(Bytes unique_part, std::span<const Tid> rivals) const override {
    Arena arena;
    const std::span<Value> values = arena.allocate_array<Value>(codec_.key_columns().size());
    codec_.decode(unique_part, values, arena);
    if (!codec_.is_exempt(values)) check_(values, rivals);
  }

 private:
  const KeyCodec& codec_;
  DuplicateCheck check_;
};

bool has_one_ascending_integer(const IndexShape& shape) {
  if (shape.keys.size() != 1 || !shape.included.empty()) return false;
  const KeyColumn& column = shape.keys[0].key;
  return column.type->orders_as_integer() && !column.descending;
}

}  // namespace

BTreeLoader::BTreeLoader(Storage& storage, std::string name, const IndexShape& shape,
                         const LoadOptions& options)
    : name_(std::move(name)),
      codec_(shape),
      is_unique_(shape.unique),
      is_one_ascending_integer_(has_one_ascending_integer(shape)),
      keys_(options.workers),
      loader_(storage, tree::tree_options(shape.options), options) {}

[[gnu::flatten]] void BTreeLoader::add(std::size_t worker, Row values, Tid root) {
  if (is_one_ascending_integer_ && !values[0].is_null()) {
    char key[kMaxIntegerKeyBytes];
    loader_.add(worker, Bytes(key, write_integer_key(values[0].as_int(), key)), root);
    return;
  }
  std::string& key = keys_[worker].bytes;
  codec_.encode(values, key);
  if (key.size() > tree::kMaxKeyBytes) throw_key_too_long(key.size(), name_);
  loader_.add(worker, key, root);
}

std::shared_ptr<DataFile> BTreeLoader::finish(DuplicateCheck check_duplicates) {
  const EqualKeyCheck check(codec_, check_duplicates);
  return loader_.finish(is_unique_ ? &check : nullptr);
}

}  // namespace sw::btree
