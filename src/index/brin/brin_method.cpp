#include "index/brin/brin_method.h"

#include "index/brin/brin_index.h"
#include "index/tree/loader.h"
#include "index/validation.h"
#include "storage/storage.h"

namespace sw {
namespace {

constexpr int kMaxPagesPerRange = 131'072;

// Workers that share a range each store their own bounds, of which the widest count.
class BrinLoader final : public IndexLoader {
 public:
  BrinLoader(Storage& storage, const IndexShape& shape, const LoadOptions& options)
      : pages_per_range_(static_cast<PageNo>(shape.options.pages_per_range)),
        workers_(options.workers, {brin::Summary(shape)}),
        loader_(storage, {}, options) {}

  void add(std::size_t worker, Row values, Tid root) override {
    Worker& self = workers_[worker];
    if (const brin::RangeNo range = root.page / pages_per_range_; range != self.range) {
      finish_range(worker);
      self.range = range;
    }
    self.summary.add_row(values);
  }

  void make_room(std::size_t worker, FunctionRef<void()> before_sorting) override {
    loader_.make_room(worker, before_sorting);
  }

  std::shared_ptr<DataFile> finish(DuplicateCheck /*check_duplicates*/) override {
    for (std::size_t worker = 0; worker < workers_.size(); ++worker) finish_range(worker);
    loader_.add(0, brin::range_size_key(pages_per_range_), brin::kNoRow);
    return loader_.finish(nullptr);
  }

 private:
  struct alignas(64) Worker {
    brin::Summary summary;
    brin::RangeNo range = 0;
  };

  void finish_range(std::size_t worker) {
    Worker& self = workers_[worker];
    self.summary.for_each_key(self.range,
                              [&](Bytes key) { loader_.add(worker, key, brin::kNoRow); });
    self.summary.clear();
  }

  PageNo pages_per_range_;
  std::vector<Worker> workers_;
  tree::Loader loader_;
};

class BrinMethod final : public AccessMethod {
 public:
  const Traits& traits() const override {
    static constexpr Traits kTraits{.name = "brin", .summarizes = true};
    return kTraits;
  }

  void validate(const IndexShape& shape) const override {
    refuse_btree_features(shape, "brin");
    refuse_too_many_columns(shape);
    refuse_fillfactor(shape.options);
    validate_option("pages_per_range", shape.options.pages_per_range, 1, kMaxPagesPerRange);
    for (const IndexColumn& column : shape.keys) {
      const std::string& name = column.operator_class;
      if (name.ends_with("_minmax_multi_ops") || name.ends_with("_bloom_ops") ||
          name.ends_with("_inclusion_ops")) {
        throw unsupported(fmt::format("operator class \"{}\"", name));
      }
      validate_scalar_operator_class(column, "brin", "_minmax_ops");
    }
  }

  bool can_search(const IndexColumn& /*column*/, ScanKey::Op op,
                  SearchStrategy /*strategy*/) const override {
    return op != ScanKey::Op::kOperator;
  }

  std::unique_ptr<IndexLoader> start_load(Storage& storage, std::string /*name*/,
                                          const IndexShape& shape,
                                          const LoadOptions& options) const override {
    return std::make_unique<BrinLoader>(storage, shape, options);
  }

  std::unique_ptr<Index> open(Storage& storage, std::shared_ptr<DataFile> file, std::string name,
                              const IndexShape& shape) const override {
    return std::make_unique<brin::BrinIndex>(storage.pool(), std::move(file), std::move(name),
                                             shape);
  }
};

}  // namespace

const AccessMethod& brin_method() {
  static const BrinMethod kMethod;
  return kMethod;
}

}  // namespace sw
