#include "index/gin/gin_method.h"

#include "index/gin/gin_cursor.h"
#include "index/tree/loader.h"
#include "index/tree/tree_index.h"
#include "index/validation.h"
#include "storage/storage.h"

namespace sw {
namespace {

class GinIndex final : public tree::TreeIndex {
 public:
  GinIndex(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name,
           const IndexShape& shape)
      : TreeIndex(pool, std::move(file), std::move(name), shape.options), keys_(shape) {}

  // No snapshot sees the row before the last of its keys is in.
  void insert(Row values, Tid root, InsertHints& hints) override {
    keys_.for_each_key(values, [&](Bytes key) {
      if (key.size() > tree::kMaxKeyBytes) {
        throw index_row_too_long(key.size(), tree::kMaxKeyBytes, tree().pages().name());
      }
      tree().insert(key, root, hints);
    });
  }
  std::unique_ptr<IndexCursor> open_cursor(const CursorOptions& /*options*/) override {
    return std::make_unique<gin::GinCursor>(tree().pages(), keys_);
  }
  bool contains(Row values, Tid root) override {
    bool has_all = true;
    keys_.for_each_key(values, [&](Bytes key) { has_all = has_all && tree().contains(key, root); });
    return has_all;
  }

 private:
  gin::GinKeys keys_;
};

class GinLoader final : public IndexLoader {
 public:
  GinLoader(Storage& storage, std::string name, const IndexShape& shape, const LoadOptions& options)
      : name_(std::move(name)), keys_(shape), loader_(storage, {}, options) {}

  void add(std::size_t worker, Row values, Tid root) override {
    keys_.for_each_key(values, [&](Bytes key) {
      if (key.size() > tree::kMaxKeyBytes) {
        throw index_row_too_long(key.size(), tree::kMaxKeyBytes, name_);
      }
      loader_.add(worker, key, root);
    });
  }
  void make_room(std::size_t worker, FunctionRef<void()> before_sorting) override {
    loader_.make_room(worker, before_sorting);
  }
  std::shared_ptr<DataFile> finish(DuplicateCheck /*check_duplicates*/) override {
    return loader_.finish(nullptr);
  }

 private:
  std::string name_;
  gin::GinKeys keys_;
  tree::Loader loader_;
};

class GinMethod final : public AccessMethod {
 public:
  const Traits& traits() const override {
    static constexpr Traits kTraits{.name = "gin"};
    return kTraits;
  }

  void validate(const IndexShape& shape) const override {
    refuse_btree_features(shape, "gin");
    refuse_fillfactor(shape.options);
    refuse_too_many_columns(shape);
    for (const IndexColumn& column : shape.keys) {
      if (gin::find_operator_class(column) != nullptr) continue;
      validate_scalar_operator_class(column, "gin");
    }
  }

  bool can_search(const IndexColumn& column, ScanKey::Op op,
                  SearchStrategy strategy) const override {
    if (const gin::OperatorClass* operator_class = gin::find_operator_class(column)) {
      return op == ScanKey::Op::kOperator && operator_class->has_strategy(strategy);
    }
    return op != ScanKey::Op::kOperator && op != ScanKey::Op::kIsNull;
  }

  std::unique_ptr<IndexLoader> start_load(Storage& storage, std::string name,
                                          const IndexShape& shape,
                                          const LoadOptions& options) const override {
    return std::make_unique<GinLoader>(storage, std::move(name), shape, options);
  }

  std::unique_ptr<Index> open(Storage& storage, std::shared_ptr<DataFile> file, std::string name,
                              const IndexShape& shape) const override {
    return std::make_unique<GinIndex>(storage.pool(), std::move(file), std::move(name), shape);
  }
};

}  // namespace

const AccessMethod& gin_method() {
  static const GinMethod kMethod;
  return kMethod;
}

}  // namespace sw
