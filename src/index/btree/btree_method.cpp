#include "index/btree/btree_method.h"

#include "index/btree/btree_index.h"
#include "index/btree/btree_loader.h"
#include "index/validation.h"
#include "storage/storage.h"

namespace sw {
namespace {

class BTreeMethod final : public AccessMethod {
 public:
  const Traits& traits() const override {
    static constexpr Traits kTraits{
        .name = "btree", .can_be_unique = true, .returns_order = true, .returns_values = true};
    return kTraits;
  }

  void validate(const IndexShape& shape) const override {
    for (const IndexColumn& column : shape.keys) validate_scalar_operator_class(column, "btree");
    validate_fillfactor(shape.options);
  }

  bool can_search(const IndexColumn& /*column*/, ScanKey::Op op,
                  SearchStrategy /*strategy*/) const override {
    return op != ScanKey::Op::kOperator;
  }

  std::unique_ptr<IndexLoader> start_load(Storage& storage, std::string name,
                                          const IndexShape& shape,
                                          const LoadOptions& options) const override {
    return std::make_unique<btree::BTreeLoader>(storage, std::move(name), shape, options);
  }

  std::unique_ptr<Index> open(Storage& storage, std::shared_ptr<DataFile> file, std::string name,
                              const IndexShape& shape) const override {
    return std::make_unique<btree::BTreeIndex>(storage.pool(), std::move(file), std::move(name),
                                               shape);
  }
};

}  // namespace

const AccessMethod& btree_method() {
  static const BTreeMethod kMethod;
  return kMethod;
}

}  // namespace sw
