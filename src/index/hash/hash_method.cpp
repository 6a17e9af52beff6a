#include "index/hash/hash_method.h"

#include "index/hash/hash_cursor.h"
#include "index/tree/loader.h"
#include "index/tree/tree_index.h"
#include "index/validation.h"
#include "storage/storage.h"

namespace sw {
namespace {

using hashing::HashKey;

class HashIndex final : public tree::TreeIndex {
 public:
  HashIndex(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name,
            const IndexShape& shape)
      : TreeIndex(pool, std::move(file), std::move(name), shape.options),
        type_(*shape.keys[0].key.type) {}

  void insert(Row values, Tid root, InsertHints& hints) override {
    if (!values[0].is_null()) tree().insert(HashKey(type_, values[0]).bytes(), root, hints);
  }
  std::unique_ptr<IndexCursor> open_cursor(const CursorOptions& /*options*/) override {
    return std::make_unique<hashing::HashCursor>(tree().pages(), type_);
  }
  // No scan asks for a NULL, so none can miss one.
  bool contains(Row values, Tid root) override {
    return values[0].is_null() || tree().contains(HashKey(type_, values[0]).bytes(), root);
  }

 private:
  const Type& type_;
};

class HashLoader final : public IndexLoader {
 public:
  HashLoader(Storage& storage, const IndexShape& shape, const LoadOptions& options)
      : type_(*shape.keys[0].key.type),
        loader_(storage, tree::tree_options(shape.options), options) {}

  void add(std::size_t worker, Row values, Tid root) override {
    if (!values[0].is_null()) loader_.add(worker, HashKey(type_, values[0]).bytes(), root);
  }
  void make_room(std::size_t worker, FunctionRef<void()> before_sorting) override {
    loader_.make_room(worker, before_sorting);
  }
  std::shared_ptr<DataFile> finish(DuplicateCheck /*check_duplicates*/) override {
    return loader_.finish(nullptr);
  }

 private:
  const Type& type_;
  tree::Loader loader_;
};

class HashMethod final : public AccessMethod {
 public:
  const Traits& traits() const override {
    static constexpr Traits kTraits{.name = "hash"};
    return kTraits;
  }

  void validate(const IndexShape& shape) const override {
    refuse_btree_features(shape, "hash");
    if (shape.keys.size() > 1) throw not_supported_by("hash", "multicolumn indexes");
    validate_scalar_operator_class(shape.keys[0], "hash");
    validate_fillfactor(shape.options);
  }

  bool can_search(const IndexColumn& /*column*/, ScanKey::Op op,
                  SearchStrategy /*strategy*/) const override {
    return ScanKey{.op = op}.is_equality();
  }

  std::unique_ptr<IndexLoader> start_load(Storage& storage, std::string /*name*/,
                                          const IndexShape& shape,
                                          const LoadOptions& options) const override {
    return std::make_unique<HashLoader>(storage, shape, options);
  }

  std::unique_ptr<Index> open(Storage& storage, std::shared_ptr<DataFile> file, std::string name,
                              const IndexShape& shape) const override {
    return std::make_unique<HashIndex>(storage.pool(), std::move(file), std::move(name), shape);
  }
};

}  // namespace

const AccessMethod& hash_method() {
  static const HashMethod kMethod;
  return kMethod;
}

}  // namespace sw
