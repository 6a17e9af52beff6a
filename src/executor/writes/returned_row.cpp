#include "executor/writes/returned_row.h"

namespace sw {

ReturnedRow::ReturnedRow(const PlanNode& write, const TableSource& target,
                         const RowVersions& versions, Compiler& compiler)
    : is_read_(!write.outputs.empty()),
      old_(find_copies(versions.old_row, target, compiler)),
      new_(find_copies(versions.new_row, target, compiler)),
      reads_xmax_(compiler.is_needed(target.id_of(SystemColumn::kXmax))) {}

ReturnedRow::Copies ReturnedRow::find_copies(const std::optional<TableSource>& version,
                                             const TableSource& target, Compiler& compiler) {
  Copies copies;
  if (!version) return copies;
  for (ColumnId id = version->first_id; version->defines(id); ++id) {
    if (!compiler.is_needed(id)) continue;
    copies.push_back({id, target.first_id + (id - version->first_id)});
    compiler.need(copies.back().from);
  }
  return copies;
}

void ReturnedRow::publish_insert(TargetRow& target, Row row, Tid tid) const {
  for (const Copy& copy : old_) target.frame()[copy.to] = Value();
  publish_new(target, row, tid, false);
}

void ReturnedRow::publish_update(TargetRow& target, Row row, Tid tid, bool has_xmax) const {
  publish_old(target);
  publish_new(target, row, tid, has_xmax);
}

void ReturnedRow::publish_delete(TargetRow& target) const {
  publish_old(target);
  for (const Copy& copy : new_) target.frame()[copy.to] = Value();
}

void ReturnedRow::publish_old(TargetRow& target) const {
  if (reads_xmax_) target.show_ended();
  for (const auto& [to, from] : old_) target.frame()[to] = target.frame()[from];
}

void ReturnedRow::publish_new(TargetRow& target, Row row, Tid tid, bool has_xmax) const {
  target.show_written(row, tid, has_xmax);
  for (const auto& [to, from] : new_) target.frame()[to] = target.frame()[from];
}

}  // namespace sw
