#include "index/gist/gist_method.h"

#include "index/gist/gist_index.h"
#include "index/gist/gist_loader.h"
#include "index/validation.h"
#include "storage/storage.h"

namespace sw {
namespace {

class GistMethod final : public AccessMethod {
 public:
  const Traits& traits() const override {
    static constexpr Traits kTraits{.name = "gist", .returns_values = true};
    return kTraits;
  }

  void validate(const IndexShape& shape) const override {
    refuse_ordering_features(shape, "gist");
    refuse_too_many_columns(shape);
    validate_fillfactor(shape.options);
    for (const IndexColumn& column : shape.keys) gist::make_operator_class(column);
  }

  bool can_search(const IndexColumn& column, ScanKey::Op op,
                  SearchStrategy strategy) const override {
    if (op == ScanKey::Op::kIsNull || op == ScanKey::Op::kIsNotNull) return true;
    if (op == ScanKey::Op::kOperator) return can_apply(column, strategy, *column.key.type);
    return gist::make_operator_class(column)->can_compare(op);
  }
  bool can_apply(const IndexColumn& column, SearchStrategy strategy,
                 const Type& argument) const override {
    return gist::make_operator_class(column)->can_apply(strategy, argument);
  }
  bool can_return(const IndexColumn& column) const override {
    return !gist::make_operator_class(column)->is_lossy();
  }
  bool can_order_by_distance(const IndexColumn& column, const Type& argument) const override {
    return gist::make_operator_class(column)->can_measure_from(argument);
  }

  std::unique_ptr<IndexLoader> start_load(Storage& storage, std::string name,
                                          const IndexShape& shape,
                                          const LoadOptions& options) const override {
    return std::make_unique<gist::GistLoader>(storage, std::move(name), shape, options);
  }

  std::unique_ptr<Index> open(Storage& storage, std::shared_ptr<DataFile> file, std::string name,
                              const IndexShape& shape) const override {
    return std::make_unique<gist::GistIndex>(storage.pool(), std::move(file), std::move(name),
                                             shape);
  }
};

}  // namespace

const AccessMethod& gist_method() {
  static const GistMethod kMethod;
  return kMethod;
}

}  // namespace sw
