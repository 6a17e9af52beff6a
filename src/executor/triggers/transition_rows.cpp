#include "executor/triggers/transition_rows.h"

#include "catalog/catalog_session.h"

namespace sw {

class TransitionRows::Reader final : public FunctionRows {
 public:
  explicit Reader(const TransitionRows& rows) : rows_(rows) {}

  bool next(std::span<Value> row, EvalContext& /*context*/) override {
    if (position_ == rows_.records_.size()) return false;
    unpack_columns(records_.at(rows_.records_, position_++), rows_.places_, row);
    return true;
  }

 private:
  const TransitionRows& rows_;
  RecordStore::Reader records_;
  std::size_t position_ = 0;
};

TransitionRows::TransitionRows(const Relation& relation, const ExecutionContext& context)
    : records_(context.temp_space,
               static_cast<std::size_t>(context.catalog.settings().work_mem_bytes)) {
  for (const ColumnNo number : relation.live_columns()) {
    places_.push_back(static_cast<ColumnId>(kept_.size()));
    kept_.push_back(number);
  }
}

std::unique_ptr<FunctionRows> TransitionRows::read() const {
  return std::make_unique<Reader>(*this);
}

}  // namespace sw
