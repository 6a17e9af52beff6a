#include "executor/writes/target_row.h"

#include <algorithm>

#include "txn/transaction.h"

namespace sw {

Tid TargetRow::tid() const {
  return Tid::unpack(runtime_.frame()[columns_.source().id_of(SystemColumn::kCtid)].as_int());
}

std::span<Value> TargetRow::frame_slice() const {
  const TableSource& source = columns_.source();
  return runtime_.frame().subspan(source.first_id, source.column_count + kSystemColumnCount);
}

void TargetRow::save() {
  if (std::exchange(is_saved_, true)) return;
  if (saved_.empty()) saved_ = runtime_.allocate<Value>(frame_slice().size());
  std::ranges::copy(frame_slice(), saved_.begin());
}

void TargetRow::restore() {
  if (std::exchange(is_saved_, false)) std::ranges::copy(saved_, frame_slice().begin());
}

void TargetRow::forget() noexcept {
  restore();
  if (fetcher_ != nullptr) fetcher_->forget_row();
}

void TargetRow::move_to(Tid version) {
  save();
  if (fetcher_ == nullptr) {
    fetcher_ = std::make_unique<RowFetcher>(columns_.table(), columns_.entry().layout,
                                            columns_.wanted(), runtime_.snapshot());
  }
  fetcher_->fetch_version(version);
  columns_.publish(*fetcher_, runtime_.frame());
}

void TargetRow::show_written(Row row, Tid tid, bool has_xmax) {
  save();
  const TxnId own = runtime_.snapshot().transaction().id();
  columns_.publish_values(row, runtime_.frame());
  columns_.publish_identity({tid, own, has_xmax ? own : TxnId::kNone}, runtime_.frame());
}

void TargetRow::show_ended() {
  save();
  columns_.publish_xmax(runtime_.snapshot().transaction().id(), runtime_.frame());
}

}  // namespace sw
