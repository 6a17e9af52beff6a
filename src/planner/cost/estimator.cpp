#include "planner/cost/estimator.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/stack_depth.h"
#include "catalog/catalog_snapshot.h"
#include "planner/cost/cost_model.h"
#include "table/table.h"

namespace sw {

namespace {

// A table that has not been analyzed is likely to be about to grow.
constexpr PageNo kMinAssumedPages = 10;
constexpr double kUsableBytesPerPage = 8000;
constexpr double kRowOverheadBytes = 28;
constexpr int kDefaultValueBytes = 32;
constexpr double kDefaultEquality = 0.005;
constexpr double kDefaultInequality = 1.0 / 3;

int default_width(const Type& type) {
  return type.length() > 0 ? type.length() : kDefaultValueBytes;
}

double guess_rows_per_page(const TableEntry& table) {
  double bytes = kRowOverheadBytes;
  for (const Column& column : table.columns) bytes += default_width(*column.type.type);
  return kUsableBytesPerPage / bytes;
}

// Operators such as @> and LIKE are written to pick out a few rows, and their negations to drop a
// few.
double guess_call_selectivity(const Function& function) {
  if (!function.is_operator) return kDefaultInequality;
  return function.support.is_negation ? 1 - kDefaultEquality : kDefaultEquality;
}

// Looks through an implicit cast between integers, which leaves the value as it is.
const ExprPtr& without_widening(const ExprPtr& expr) {
  const auto* call = expr->as<CallNode>();
  const bool is_cast = expr->as<CastNode>() != nullptr ||
                       (call != nullptr && call->syntax == CallNode::Syntax::kImplicitCast);
  return is_cast && expr->args[0]->type.type->orders_as_integer() ? expr->args[0] : expr;
}

bool have_same_bounds(const ColumnRestriction& left, const ColumnRestriction& right) {
  using Bound = ColumnRestriction::Bound;
  return left.column.statistics == right.column.statistics &&
         std::ranges::equal(left.bounds, right.bounds, [](const Bound& one, const Bound& other) {
           return one.op == other.op && are_equal(*one.value, *other.value);
         });
}

}  // namespace

TableSize Estimator::size_of(const TableSource& table) {
  if (const auto known = tables_.find(table.first_id); known != tables_.end()) return known->second;

  const TableEntry& entry = *table.relation->as<TableEntry>();
  const StatisticsPtr statistics = catalog_.statistics_of(entry.oid);
  const PageNo pages = entry.table->page_count();
  TableSize size;
  if (statistics != nullptr && statistics->page_count > 0 && statistics->row_count > 0) {
    size.pages = std::max<PageNo>(pages, 1);
    size.rows = statistics->row_count * size.pages / statistics->page_count;
  } else {
    size.pages = std::max(pages, kMinAssumedPages);
    size.rows = size.pages * guess_rows_per_page(entry);
  }
  size.rows = cost::clamp_rows(size.rows);

  const double max_pages = std::min<double>(2 * size.pages + 1, kNoPage);
  plan_.sizes.push_back({entry.table, static_cast<PageNo>(max_pages)});
  learn_columns(table, statistics, size.rows);
  return tables_[table.first_id] = size;
}

void Estimator::learn_columns(const TableSource& table, const StatisticsPtr& statistics,
                              double rows) {
  for (ColumnNo number = 0; number < table.column_count; ++number) {
    ColumnFacts& facts = columns_[table.id_of(number)];
    facts.type = table.relation->columns[number].type.type;
    facts.table_rows = rows;
    if (statistics != nullptr && statistics->column(number) != nullptr) {
      facts.statistics = {statistics, statistics->column(number)};
    }
  }
  for (const IndexPtr& index : catalog_.indexes_of(table.relation->oid)) {
    const IndexShape& shape = index->definition.shape;
    for (std::size_t position = 0; position < shape.keys.size(); ++position) {
      const std::optional<ColumnNo> number = index->table_column(position);
      if (!number) continue;
      ColumnFacts& facts = columns_[table.id_of(*number)];
      facts.is_indexed = true;
      facts.is_unique |= shape.unique && shape.keys.size() == 1 && !index->definition.predicate;
    }
  }
}

const ColumnFacts* Estimator::facts_of(const ExprPtr& expr) const {
  const std::optional<ColumnId> id = column_id_of(expr);
  if (!id) return nullptr;
  const auto found = columns_.find(*id);
  return found == columns_.end() ? nullptr : &found->second;
}

void Estimator::learn_copies(std::span<const ComputedColumn> columns) {
  for (const auto& [id, value] : columns) {
    if (const ColumnFacts* facts = facts_of(value)) columns_.try_emplace(id, *facts);
  }
}

double Estimator::selectivity(std::span<const ExprPtr> conjuncts, const TableSource* scanned) {
  double result = 1;
  // The two ends of a range are far from independent, so they are estimated together.
  std::map<ColumnId, ColumnRestriction> ranges;
  for (const ExprPtr& conjunct : conjuncts) {
    const std::optional<BinaryComparison> comparison = as_restriction(*conjunct, scanned);
    if (!comparison) {
      result *= clause_selectivity(conjunct, scanned);
      continue;
    }
    const ColumnFacts& facts = *facts_of(comparison->left);
    if (comparison->op == Comparison::kEqual || comparison->op == Comparison::kNotEqual) {
      const double equal =
          restriction_selectivity({facts, {{Comparison::kEqual, comparison->right}}});
      result *= comparison->op == Comparison::kEqual ? equal : 1 - equal;
      continue;
    }
    ColumnRestriction& range = ranges[*column_id_of(comparison->left)];
    range.column = facts;
    range.bounds.push_back({comparison->op, comparison->right});
  }
  for (auto& [id, range] : ranges) result *= restriction_selectivity(std::move(range));
  return std::clamp(result, 0.0, 1.0);
}

std::optional<BinaryComparison> Estimator::as_restriction(const Expr& clause,
                                                          const TableSource* scanned) const {
  const std::optional<BinaryComparison> comparison = as_comparison(clause);
  if (!comparison) return std::nullopt;
  const auto varies = [&](ColumnId id) { return scanned == nullptr || scanned->defines(id); };
  for (const BinaryComparison& turned : {*comparison, comparison->commuted()}) {
    const bool has_column = facts_of(turned.left) != nullptr && reads_any(*turned.left, varies);
    if (has_column && !reads_any(*turned.right, varies)) return turned;
  }
  return std::nullopt;
}

double Estimator::restriction_selectivity(ColumnRestriction restriction) {
  const double result = restriction.selectivity(known_);
  if (!restriction.column.is_indexed || !restriction.depends_on_parameters()) return result;
  const bool is_noted = std::ranges::any_of(plan_.values, [&](const Plan::ValueAssumption& noted) {
    return have_same_bounds(noted.restriction, restriction);
  });
  if (!is_noted) plan_.values.push_back({std::move(restriction), result});
  return result;
}

double Estimator::clause_selectivity(const ExprPtr& clause, const TableSource* scanned) {
  check_stack_depth();
  const std::span<const ExprPtr> args = clause->args;
  if (const auto* logic = clause->as<LogicNode>()) {
    if (logic->op == LogicNode::Op::kAnd) return selectivity(args, scanned);
    if (logic->op == LogicNode::Op::kNot) return 1 - selectivity(args, scanned);
    double none = 1;
    for (const ExprPtr& term : args) none *= 1 - selectivity({&term, 1}, scanned);
    return 1 - none;
  }
  if (const auto* test = clause->as<NullTestNode>()) {
    const ColumnFacts* facts = facts_of(args[0]);
    const double nulls = facts == nullptr ? kDefaultEquality : facts->null_fraction();
    return test->negated ? 1 - nulls : nulls;
  }
  if (is_membership_test(*clause)) {
    if (const ColumnFacts* facts = facts_of(args[0])) {
      return restriction_selectivity({*facts, {{Comparison::kEqual, args[1], true}}});
    }
    return std::min(kDefaultEquality * list_length(args[1]), 1.0);
  }
  if (const std::optional<double> sampled = sampled_selectivity(clause)) return *sampled;
  if (const std::optional<BinaryComparison> comparison = as_comparison(*clause)) {
    const double equal = equality_selectivity(comparison->left, comparison->right);
    if (comparison->op == Comparison::kEqual) return equal;
    return comparison->op == Comparison::kNotEqual ? 1 - equal : kDefaultInequality;
  }
  const auto* call = clause->as<CallNode>();
  return call == nullptr ? 0.5 : guess_call_selectivity(*call->function);
}

std::optional<double> Estimator::sampled_selectivity(const ExprPtr& clause) {
  const auto [sample, is_new] = samples_.try_emplace(clause);
  if (!is_new) return sample->second;

  std::set<ColumnId> read;
  for_each_column(*clause, [&](ColumnId id) { read.insert(id); });
  const auto column = read.size() == 1 ? columns_.find(*read.begin()) : columns_.end();
  if (column == columns_.end()) return std::nullopt;
  // The choice of an index would rest on the answer, which is too dear to check before every run.
  if (column->second.is_indexed && has_parameter(*clause)) return std::nullopt;
  return sample->second = sample_selectivity(column->second, clause, known_);
}

double Estimator::equality_selectivity(const ExprPtr& left, const ExprPtr& right) const {
  double distinct = 0;
  for (const ColumnFacts* facts : {facts_of(left), facts_of(right)}) {
    if (facts != nullptr) distinct = std::max(distinct, facts->distinct_count());
  }
  return distinct == 0 ? kDefaultEquality : 1 / distinct;
}

double Estimator::group_count(std::span<const ExprPtr> keys, double input_rows) const {
  double groups = 1;
  for (const ExprPtr& key : keys) {
    const ColumnFacts* facts = facts_of(key);
    groups *= facts == nullptr ? 1 / kDefaultEquality : facts->distinct_count();
  }
  return cost::clamp_rows(std::min(groups, input_rows));
}

double Estimator::row_count(const ExprPtr& count, double guess) {
  const Value value = known_.peek(count).value_or(Value());
  const double rows = value.is_null() ? guess : std::max(static_cast<double>(value.as_int()), 0.0);
  const ExprPtr& bare = without_widening(count);
  const bool is_noted =
      std::ranges::count(plan_.counts, bare, &Plan::CountAssumption::parameter) > 0;
  if (has_parameter(*bare) && !is_noted) plan_.counts.push_back({bare, rows});
  return rows;
}

double Estimator::function_rows(const Expr& call) const {
  constexpr double kDefaultFunctionRows = 100;
  const Function* function = function_of(call);
  if (function == nullptr || function->kind != Function::Kind::kSetReturning) return 1;
  using enum FunctionSupport::RowCount;
  if (function->support.row_count == kElements) return list_length(call.args[0]);
  if (function->support.row_count != kIntegersBetween) return kDefaultFunctionRows;
  const std::optional<Value> first = known_.peek(call.args[0]);
  const std::optional<Value> last = known_.peek(call.args[1]);
  if (!first || !last) return kDefaultFunctionRows;
  return static_cast<double>(last->as_int()) - static_cast<double>(first->as_int()) + 1;
}

int Estimator::width_of(const ExprPtr& expr) const {
  const ColumnFacts* facts = facts_of(expr);
  if (facts == nullptr || facts->statistics == nullptr) return default_width(*expr->type.type);
  return static_cast<int>(facts->statistics->average_bytes);
}

double evaluation_cost(const ExprPtr& expr) {
  if (expr == nullptr) return 0;
  double total = 0;
  walk(*expr, [&](const Expr& node) {
    if (node.as<SubqueryNode>() != nullptr) total += cost::kSubquery;
    if (function_of(node) != nullptr) total += cost::kOperator;
  });
  return total;
}

}  // namespace sw
