// Puts what RETURNING reads in the frame, after each change: the target's columns, OLD and NEW.
#pragma once

#include <vector>

#include "executor/writes/target_row.h"

namespace sw {

// Immutable.
class ReturnedRow {
 public:
  // Follows the compiling of the RETURNING list, and precedes that of the target's columns.
  ReturnedRow(const PlanNode& write, const TableSource& target, const RowVersions& versions,
              Compiler& compiler);

  // Whether the write has a RETURNING clause.
  bool is_read() const { return is_read_; }

  void show_insert(TargetRow& target, Row row, Tid tid) const {
    if (is_read_) publish_insert(target, row, tid);
  }
  // These two require that the frame has the version that was changed.
  void show_update(TargetRow& target, Row row, Tid tid, bool has_xmax) const {
    if (is_read_) publish_update(target, row, tid, has_xmax);
  }
  void show_delete(TargetRow& target) const {
    if (is_read_) publish_delete(target);
  }

 private:
  // A column of OLD or NEW that is read, and the target's column that it shows.
  struct Copy {
    ColumnId to = 0;
    ColumnId from = 0;
  };
  using Copies = std::vector<Copy>;

  static Copies find_copies(const std::optional<TableSource>& version, const TableSource& target,
                            Compiler& compiler);
  void publish_insert(TargetRow& target, Row row, Tid tid) const;
  void publish_update(TargetRow& target, Row row, Tid tid, bool has_xmax) const;
  void publish_delete(TargetRow& target) const;
  void publish_old(TargetRow& target) const;
  void publish_new(TargetRow& target, Row row, Tid tid, bool has_xmax) const;

  bool is_read_;
  Copies old_;
  Copies new_;
  bool reads_xmax_;
};

}  // namespace sw
