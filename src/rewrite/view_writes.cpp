// A view's select list and WHERE clause are bound anew for each use: over the target, the proposed
// row of an upsert, OLD and NEW, and for a check. So no two uses share a subquery, which the
// planner may turn into a join for one of them.
#include "rewrite/view_writes.h"

#include <algorithm>
#include <array>

#include "base/stack_depth.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/inspection.h"
#include "binder/write/write_target.h"
#include "catalog/catalog_session.h"
#include "catalog/triggers.h"
#include "catalog/view_updatability.h"
#include "rewrite/check_option.h"
#include "rewrite/view_expansion.h"

namespace sw {
namespace {

// In the order of ViewWriting::Origin.
constexpr std::array<std::string_view, 4> kUnwritableColumns{
    "",
    "View columns that are not columns of their base relation are not updatable.",
    "View columns that refer to system columns are not updatable.",
    "View columns that return whole-row references are not updatable.",
};

// Each view of a stack can multiply the size of a column's expression.
constexpr std::uint32_t kMaxViewColumnSize = 1'000'000;

class ViewStack final : public WrittenView {
 public:
  ViewStack(const ViewPtr& named, Privileges write, StatementState& statement)
      : statement_(statement), write_(write) {
    for (table_ = named; passes_write_on(*table_); table_ = levels_.back().source) {
      open_level(entry_cast<ViewEntry>(table_));
    }
    describe_columns();
  }

  const RelationPtr& table() const override { return table_; }
  const Relation& as_inserted() const override { return inserted_; }
  const Relation& as_updated() const override { return updated_; }

  void show_through(FromRange& range, const TableSource& row) override {
    const ViewPtr& view = levels_.front().view;
    const std::vector<ExprPtr> values = bind_over(row, [](std::size_t, Scope&) {});
    // The proposed row of an upsert has no system columns, and takes no privilege to read.
    const bool is_stored = range.is_nullable || !std::exchange(has_shown_target_, true);
    range.presence = make_column({oid_type()}, row.id_of(SystemColumn::kTableOid));
    range.relation = view;
    range.columns.clear();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool reads_row = reads_column(*values[i], [](ColumnId) { return true; });
      const bool needs_tie = is_stored && (range.is_nullable || !reads_row);
      range.field_names.push_back(view->columns[i].name);
      range.columns.push_back(
          {view->columns[i].name, needs_tie ? tied_to(range.presence, values[i]) : values[i]});
    }
    if (is_stored) statement_.write_targets.emplace_back(row).relation = view;
  }

  std::vector<ExprPtr> redirect(std::span<const Assignment> inserted,
                                ast::Overriding overriding) const override {
    std::vector<ExprPtr> row(table_->columns.size());
    for (const auto& [column, value] : inserted) {
      ExprPtr& place = row[table_column(0, column, verb())];
      if (place != nullptr) throw assigned_twice(table_column(0, column, verb()));
      place = value;
    }
    for (std::size_t level = 0; level < levels_.size(); ++level) {
      add_view_defaults(level, overriding, row);
    }
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i] == nullptr) row[i] = default_value_of(table_->columns[i], statement_);
    }
    return row;
  }

  void redirect(SetList& assignments) const override {
    ColumnSet assigned;
    for (Assignment& item : assignments.items) {
      item.column = table_column(0, item.column, "update");
      if (assigned[item.column]) throw assigned_twice(item.column);
      assigned.set(item.column);
    }
  }

  ViewRules finish(const TableSource& target) override {
    pass_privileges_down();
    ViewRules rules;
    if (write_ != privilege::kInsert) rules.filters = bind_filters(target);
    if (write_ != privilege::kDelete) rules.checks = bind_checks(target);
    return rules;
  }

 private:
  struct Level {
    const ast::SelectCore& core() const {
      return std::get<ast::SelectCore>(outline->as<ast::Select>()->body);
    }

    ViewPtr view;
    ast::StatementPtr outline;
    RelationPtr source;
  };

  std::string_view verb() const {
    if (write_ == privilege::kInsert) return "insert into";
    return write_ == privilege::kUpdate ? "update" : "delete from";
  }

  bool passes_write_on(const Relation& relation) const {
    return relation.kind == ObjectKind::kView &&
           (writes_by_trigger(*statement_.context.catalog.snapshot(), relation.oid) & write_) == 0;
  }

  void open_level(const ViewPtr& view) {
    // Two transactions can each replace a view, and so close a cycle that neither saw.
    if (std::ranges::count(levels_, view, &Level::view) > 0) throw stack_depth_exceeded();
    const std::string_view obstacle = obstacle_to_writing(*view, write_ != privilege::kDelete);
    if (!obstacle.empty()) {
      throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                     fmt::format("cannot {} view \"{}\"", verb(), view->name))
          .detail(std::string(obstacle))
          .hint("To enable this, provide an INSTEAD OF trigger.");
    }
    const Oid source = view->query.writing.source;
    levels_.push_back({view, parse_view_query(view->query.outline),
                       statement_.context.catalog.lock_relation(source, LockMode::kRowExclusive)});
    statement_.note_lock(source, LockMode::kRowExclusive);
  }

  void describe_columns() {
    inserted_ = updated_ = *levels_.front().view;
    for (const ColumnNo number : inserted_.live_columns()) {
      const Column* beneath = nullptr;
      ColumnNo position = number;
      Column& column = inserted_.columns[number];
      for (const Level& level : levels_) {
        const ViewWriting::Output output = level.view->query.writing.outputs[position];
        position = output.column;
        beneath = output.origin == ViewWriting::Origin::kColumn ? &level.source->columns[position]
                                                                : nullptr;
        if (beneath == nullptr) break;
        if (column.default_value == nullptr) column.default_value = beneath->default_value;
      }
      if (beneath == nullptr) continue;
      // As in PostgreSQL, the DEFAULT of an UPDATE is the named view's own, or NULL.
      updated_.columns[number].generated = column.generated = beneath->generated;
      updated_.columns[number].identity = column.identity = beneath->identity;
    }
  }

  ColumnNo table_column(std::size_t first_level, ColumnNo number, std::string_view action) const {
    for (const Level& level : std::span(levels_).subspan(first_level)) {
      const auto [origin, column] = level.view->query.writing.outputs[number];
      if (origin != ViewWriting::Origin::kColumn) {
        throw SqlError(SqlState::kFeatureNotSupported,
                       fmt::format(R"(cannot {} column "{}" of view "{}")", action,
                                   level.view->columns[number].name, level.view->name))
            .detail(std::string(kUnwritableColumns.at(static_cast<std::size_t>(origin))));
      }
      number = column;
    }
    return number;
  }

  SqlError assigned_twice(ColumnNo column) const {
    return {SqlState::kSyntaxError, fmt::format("multiple assignments to same column \"{}\"",
                                                table_->columns[column].name)};
  }

  void add_view_defaults(std::size_t level, ast::Overriding overriding,
                         std::vector<ExprPtr>& row) const {
    const ViewEntry& view = *levels_[level].view;
    for (const ColumnNo number : view.live_columns()) {
      if (view.columns[number].default_value == nullptr) continue;
      const ColumnNo target = table_column(level, number, verb());
      const Column& column = table_->columns[target];
      const bool is_overridden =
          column.identity != Column::Identity::kNone && overriding == ast::Overriding::kUserValue;
      if (row[target] != nullptr || is_overridden) continue;
      if (column.generated != nullptr ||
          (column.identity == Column::Identity::kAlways && overriding == ast::Overriding::kNone)) {
        throw generated_always_error(
            column,
            fmt::format("cannot insert a non-DEFAULT value into column \"{}\"", column.name));
      }
      row[target] = view.columns[number].default_value;
    }
  }

  // A value that is NULL where there is no row, and whose mention counts as reading the row.
  static ExprPtr tied_to(const ExprPtr& presence, const ExprPtr& value) {
    if (value->as<ColumnNode>() != nullptr) return value;
    const ExprPtr exists = make_expr(NullTestNode{.negated = true}, {bool_type()}, {presence});
    return make_expr(CaseNode{}, value->type, {exists, value, make_constant(value->type, Value())});
  }

  // Binds each view over the one beneath it, and returns the named one's columns. `visit` gets each
  // level, the innermost first, with the scope of its query.
  std::vector<ExprPtr> bind_over(const TableSource& row,
                                 FunctionRef<void(std::size_t, Scope&)> visit) {
    // What a view itself reads of the row takes no privilege.
    const Override unnoted(statement_.write_targets, {});
    std::vector<ExprPtr> values;
    for (ColumnNo number = 0; number < row.column_count; ++number) {
      values.push_back(make_column(table_->columns[number].type, row.id_of(number)));
    }
    for (std::size_t index = levels_.size(); index-- > 0;) {
      const Level& level = levels_[index];
      const OpenView open(*level.view, statement_);
      Scope scope(statement_, nullptr);
      FromRange& range = scope.ranges.emplace_back(source_range(level, values));
      if (level.source == table_) range.table = row;
      visit(index, scope);
      values = bind_outputs(level, scope);
    }
    return values;
  }

  static FromRange source_range(const Level& level, std::span<const ExprPtr> values) {
    FromRange range{.name = std::get<ast::TableRef>(level.core().from.front()->node).alias.name,
                    .relation = level.source};
    for (const ColumnNo number : level.source->live_columns()) {
      range.field_names.push_back(level.source->columns[number].name);
      range.columns.push_back({std::to_string(number), values[number]});
    }
    return range;
  }

  std::vector<ExprPtr> bind_outputs(const Level& level, Scope& scope) {
    ExprBinder binder(scope, clause::kSelectList);
    std::vector<ExprPtr> values;
    for (const ast::Target& target : level.core().targets) {
      values.push_back(statement_.coercer.settle(binder.bind(*target.expr)));
      check_height(values.back()->height);
      if (values.back()->size > kMaxViewColumnSize) throw stack_depth_exceeded();
    }
    return values;
  }

  // Null if the view has none.
  ExprPtr bind_view_condition(std::size_t level, Scope& scope) const {
    return ExprBinder(scope, clause::kWhere).bind_condition(levels_[level].core().where);
  }

  std::vector<ViewRules::Filter> bind_filters(const TableSource& target) {
    std::vector<bool> is_barrier;
    for (const Level& level : levels_) {
      is_barrier.push_back(is_security_barrier(*level.view, statement_.context.catalog));
    }
    const auto outermost_barrier = static_cast<std::size_t>(
        std::find(is_barrier.begin(), is_barrier.end(), true) - is_barrier.begin());
    std::vector<ViewRules::Filter> filters;
    bind_over(target, [&](std::size_t level, Scope& scope) {
      filters.push_back({bind_view_condition(level, scope),
                         level >= outermost_barrier ? bind_view_condition(level, scope) : nullptr,
                         is_barrier[level]});
    });
    return filters;
  }

  std::vector<ComputedColumn> bind_checks(const TableSource& target) {
    using enum ViewEntry::CheckOption;
    std::vector<bool> is_checked;
    bool cascades = false;
    for (const Level& level : levels_) {
      cascades = cascades || level.view->check_option == kCascaded;
      is_checked.push_back(cascades || level.view->check_option == kLocal);
    }
    std::vector<ComputedColumn> checks;
    if (std::count(is_checked.begin(), is_checked.end(), true) == 0) return checks;
    bind_over(target, [&](std::size_t level, Scope& scope) {
      const ExprPtr condition = is_checked[level] ? bind_view_condition(level, scope) : nullptr;
      if (condition == nullptr) return;
      checks.push_back(
          {statement_.add_column(), make_check_option(condition, *levels_[level].view, target,
                                                      *statement_.context.catalog.snapshot())});
    });
    return checks;
  }

  void pass_privileges_down() {
    Privileges needed = 0;
    for (const RequiredPrivilege& required : statement_.result.privileges) {
      if (required.relation == inserted_.oid && required.role == kNoOid)
        needed = required.privileges;
    }
    for (const Level& level : levels_) {
      const OpenView open(*level.view, statement_);
      statement_.note_privileges(level.source->oid, needed);
    }
  }

  StatementState& statement_;
  const Privileges write_;
  // From the view that the statement names, inwards.
  std::vector<Level> levels_;
  RelationPtr table_;
  ViewEntry inserted_;
  ViewEntry updated_;
  bool has_shown_target_ = false;
};

}  // namespace

std::shared_ptr<WrittenView> open_written_view(const ViewPtr& view, Privileges write,
                                               StatementState& statement) {
  return std::make_shared<ViewStack>(view, write, statement);
}

}  // namespace sw
