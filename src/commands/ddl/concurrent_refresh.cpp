#include "commands/ddl/concurrent_refresh.h"

#include <algorithm>

#include "commands/inner_query.h"
#include "executor/materialized_views.h"
#include "executor/row_modifier.h"
#include "sort/sorter.h"
#include "table/table_scan.h"
#include "types/array.h"

namespace sw {
namespace {

// One row is the same as another only if their bytes are, so the comparison needs no index. But
// PostgreSQL does, and a view that can be refreshed here should be one that can be refreshed there.
void require_row_key(Command& command, const TableEntry& view) {
  const auto is_key = [](const IndexPtr& index) {
    const IndexDefinition& definition = index->definition;
    const auto is_column = [](const ExprPtr& value) { return value->as<ColumnNode>() != nullptr; };
    return definition.shape.unique && definition.predicate == nullptr &&
           std::ranges::all_of(definition.values, is_column);
  };
  if (std::ranges::any_of(command.latest()->indexes_of(view.oid), is_key)) return;
  throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                 fmt::format("cannot refresh materialized view \"{}.{}\" concurrently",
                             command.latest()->schema_name_of(view), view.name))
      .hint(
          "Create a unique index with no WHERE clause on one or more columns of the "
          "materialized view.");
}

// Sorts the old rows and the new together, by their bytes, so that equal ones meet. An old row's
// payload is its TID, and a new one has none.
class RowDifference {
 public:
  RowDifference(const TableEntry& view, const ExecutionContext& context)
      : view_(view),
        context_(context),
        eval_(context.eval),
        rules_(view, /*is_referenced=*/false),
        both_(make_sorter()),
        missing_(make_sorter()),
        row_(view.columns.size()) {
    eval_.arena = &arena_;
  }

  void add_new_row(Row row) { both_.add(image_of(row), {}); }

  // Follows the new rows.
  void apply() {
    add_old_rows();
    RowModifier modifier(rules_, context_.snapshot, context_, nullptr);
    // All deletes come first, since a new row may have the key of an old one.
    remove_surplus(modifier);
    InsertBatch batch(modifier);
    missing_.sort();
    for (SortRecord record; missing_.next(record); arena_.reset()) {
      batch.add(row_of(record.key), eval_);
    }
    batch.flush();
  }

 private:
  Sorter make_sorter() const {
    const auto bytes = static_cast<std::size_t>(context_.catalog.settings().work_mem_bytes);
    return {context_.temp_space, bytes, &context_.snapshot.transaction().interrupt()};
  }

  Bytes image_of(Row row) {
    image_.clear();
    for (const Value value : row) append_element(value, image_);
    return image_;
  }

  std::span<Value> row_of(Bytes image) {
    ByteReader in(image);
    for (Value& value : row_) value = read_element(in);
    return row_;
  }

  void add_old_rows() {
    ColumnSet all;
    for (const ColumnNo number : view_.live_columns()) all.set(number);
    for (TableScan scan(*view_.table, view_.layout, all, context_.snapshot); scan.next();) {
      std::string tid;
      ByteWriter(tid).fixed(scan.identity().tid.pack());
      both_.add(image_of(scan.row()), tid);
    }
  }

  // The sort is stable, so the new copies of a row come before the old ones.
  void remove_surplus(RowModifier& modifier) {
    both_.sort();
    std::string image;
    std::uint64_t unmatched = 0;
    const auto end_group = [&] {
      for (; unmatched > 0; --unmatched) missing_.add(image, {});
    };
    for (SortRecord record; both_.next(record);) {
      if (record.key != image) {
        end_group();
        image = record.key;
      }
      if (record.payload.empty()) {
        if (++unmatched == 2) check_may_repeat(image);
      } else if (unmatched > 0) {
        --unmatched;
      } else {
        modifier.remove(Tid::unpack(ByteReader(record.payload).fixed<std::uint64_t>()), {});
      }
    }
    end_group();
  }

  void check_may_repeat(Bytes image) {
    if (std::ranges::any_of(row_of(image), &Value::is_null)) return;
    throw SqlError(SqlState::kCardinalityViolation,
                   fmt::format("new data for materialized view \"{}\" contains duplicate rows "
                               "without any null columns",
                               view_.name));
  }

  const TableEntry& view_;
  const ExecutionContext& context_;
  Arena arena_;
  EvalContext eval_;
  const RowRules rules_;
  Sorter both_;
  Sorter missing_;
  std::string image_;
  std::vector<Value> row_;
};

}  // namespace

void refresh_concurrently(Command& command, const TableEntry& view) {
  require_row_key(command, view);
  const auto query = command.context().session->bind(view.as_view());
  const CommandFrame frame(command, view.oid);
  // Otherwise the difference would be taken from rows that are no longer the view's.
  check_sees_refresh(view, view.materialization->changed_by, frame.snapshot());

  RowDifference difference(view, frame.context());
  query->run(Snapshot::Age::kByIsolation, [&](Row row) { difference.add_new_row(row); });
  // A function in the query may have dropped the index.
  require_row_key(command, view);
  difference.apply();
  command.update<TableEntry>(view.oid, [&](TableEntry& entry) {
    entry.materialization->changed_by = command.txn().ensure_id();
  });
}

}  // namespace sw
