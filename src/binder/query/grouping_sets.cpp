#include "binder/query/grouping_sets.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "base/stack_depth.h"
#include "binder/aggregate_inputs.h"
#include "binder/query/query_draft.h"

namespace sw {
namespace {

using GroupingSets = std::vector<GroupingSet>;

constexpr std::size_t kMaxGroupingSets = 4096;
constexpr std::size_t kMaxCubeItems = 12;

void check_grouping_set_count(std::size_t count) {
  if (count <= kMaxGroupingSets) return;
  throw SqlError(SqlState::kStatementTooComplex,
                 fmt::format("too many grouping sets present (maximum {})", kMaxGroupingSets));
}

// The union of each set on the left with each on the right.
GroupingSets cross_grouping_sets(const GroupingSets& left, const GroupingSets& right) {
  check_grouping_set_count(left.size() * right.size());
  GroupingSets product;
  for (const GroupingSet& one : left) {
    for (const GroupingSet& other : right)
      product.emplace_back(one).insert(other.begin(), other.end());
  }
  return product;
}

GroupingSets expand_grouping_item(const ast::Expr& item,
                                  FunctionRef<std::size_t(const ast::Expr&)> add_key) {
  check_stack_depth();
  using Kind = ast::GroupingSets::Kind;
  if (const auto* row = item.as<ast::Row>()) return expand_grouping_sets(row->fields, add_key);
  const auto* list = item.as<ast::GroupingSets>();
  if (list == nullptr) return {GroupingSet{add_key(item)}};
  if (list->kind == Kind::kCube && list->items.size() > kMaxCubeItems) {
    throw SqlError(SqlState::kTooManyColumns,
                   fmt::format("CUBE is limited to {} elements", kMaxCubeItems))
        .at(item.offset);
  }

  GroupingSets sets(list->kind == Kind::kSets ? 0 : 1);
  for (const ast::ExprPtr& member : list->items) {
    GroupingSets more = expand_grouping_item(*member, add_key);
    if (list->kind == Kind::kRollup) more = cross_grouping_sets({sets.back()}, more);
    if (list->kind == Kind::kCube) more = cross_grouping_sets(sets, more);
    sets.insert(sets.end(), more.begin(), more.end());
    check_grouping_set_count(sets.size());
  }
  return sets;
}

// A VALUES list with a row for each set.
class GroupingSetList {
 public:
  explicit GroupingSetList(Scope& scope) : scope_(scope) {
    source_.rows.resize(scope.grouping_sets.size());
  }

  // Returns a reference to it.
  ExprPtr add_column(const Type* type, FunctionRef<Value(const GroupingSet&)> value_for) {
    for (std::size_t i = 0; i < source_.rows.size(); ++i) {
      source_.rows[i].push_back(make_constant({type}, value_for(scope_.grouping_sets[i])));
    }
    const std::string name = fmt::format("grouping_sets.column{}", source_.columns.size() + 1);
    source_.columns.push_back({scope_.statement.add_column(name), {type}});
    return make_column({type}, source_.columns.back().id);
  }

  FromItemPtr finish() { return make_from_item(std::move(source_)); }

 private:
  Scope& scope_;
  ValuesSource source_;
};

// A bit for each argument, set if the set lacks it.
Value grouping_mask(const GroupingCall& call, std::span<const ComputedColumn> keys,
                    const GroupingSet& set) {
  std::int64_t mask = 0;
  for (const ExprPtr& argument : call.args) {
    const auto key = std::ranges::find_if(
        keys, [&](const ComputedColumn& other) { return are_equal(*other.value, *argument); });
    if (key == keys.end()) {
      throw SqlError(SqlState::kGroupingError,
                     "arguments to GROUPING must be grouping expressions of the associated query "
                     "level")
          .at(call.offset);
    }
    mask = 2 * mask + (set.contains(static_cast<std::size_t>(key - keys.begin())) ? 0 : 1);
  }
  return Value::from_int(mask);
}

FromItemPtr cross_join_with(const FromItemPtr& input, const FromItemPtr& other) {
  return input ? make_from_item(JoinSource{.left = input, .right = other}) : other;
}

// Each input row is about to be repeated for every set, so a subquery takes over the FROM and WHERE
// clauses, the keys and the aggregates' inputs. A volatile function in them then runs once a row.
void compute_input_once(Scope& scope, Query& query) {
  auto input = std::make_shared<Query>();
  input->from = std::move(query.from);
  input->where = std::move(query.where);
  for (ComputedColumn& key : query.group_by) {
    input->targets.push_back({scope.statement.add_column_for(*key.value), key.value});
    key.value = make_column(key.value->type, input->targets.back().id);
  }
  for (AggregateCall& aggregate : scope.aggregates) {
    input->targets.push_back(pack_inputs(aggregate, scope.statement.add_column()));
  }
  input->output_count = input->targets.size();
  query.from = make_from_item(SubquerySource{std::move(input), "*SELECT*"});
  query.where = nullptr;
}

// An empty set has a group even if there is no input. An outer join makes up a row for that, which
// the aggregates then pass over.
void join_sets_keeping_empty(Scope& scope, Query& query, GroupingSetList& list) {
  const BoundColumn marker{scope.statement.add_column("grouping_sets.has_row"), {bool_type()}};
  const FromItemPtr marked =
      cross_join_with(query.from, make_from_item(ValuesSource{{marker}, {{make_bool(true)}}}));
  const ExprPtr has_row = make_expr(NullTestNode{.negated = true}, {bool_type()},
                                    {make_column(marker.type, marker.id)});
  const ExprPtr is_empty = list.add_column(
      bool_type(), [](const GroupingSet& set) { return Value::from_bool(set.empty()); });

  query.from = make_from_item(JoinSource{.kind = JoinSource::Kind::kLeft,
                                         .left = list.finish(),
                                         .right = marked,
                                         .condition = query.where ? query.where : make_bool(true)});
  query.where = make_or({has_row, is_empty});
  for (AggregateCall& aggregate : scope.aggregates) {
    aggregate.filter = aggregate.filter ? make_and({has_row, aggregate.filter}) : has_row;
  }
}

}  // namespace

std::vector<GroupingSet> expand_grouping_sets(const ast::ExprList& items,
                                              FunctionRef<std::size_t(const ast::Expr&)> add_key) {
  GroupingSets sets(1);
  for (const ast::ExprPtr& item : items) {
    sets = cross_grouping_sets(sets, expand_grouping_item(*item, add_key));
  }
  return sets;
}

void apply_grouping_sets(Scope& scope, Query& query, std::size_t key_count) {
  GroupingSetList list(scope);
  std::vector<ComputedColumn> masks;
  for (const GroupingCall& call : scope.grouping_calls) {
    const ExprPtr mask = list.add_column(int4_type(), [&](const GroupingSet& set) {
      return grouping_mask(call, std::span(query.group_by).first(key_count), set);
    });
    masks.push_back({call.id, mask});
  }
  if (scope.has_effects()) compute_input_once(scope, query);
  query.group_by.insert(query.group_by.end(), masks.begin(), masks.end());
  for (std::size_t key = 0; key < key_count; ++key) {
    if (scope.is_in_every_grouping_set(key)) continue;
    const ExprPtr is_grouped = list.add_column(
        bool_type(), [key](const GroupingSet& set) { return Value::from_bool(set.contains(key)); });
    ExprPtr& value = query.group_by[key].value;
    value = make_expr(CaseNode{}, value->type,
                      {is_grouped, value, make_constant(value->type, Value())});
  }
  std::int64_t number = 0;
  const ExprPtr set_number =
      list.add_column(int4_type(), [&](const GroupingSet&) { return Value::from_int(++number); });
  query.group_by.push_back({scope.statement.add_column(), set_number});

  if (std::ranges::any_of(scope.grouping_sets,
                          [](const GroupingSet& set) { return set.empty(); })) {
    join_sets_keeping_empty(scope, query, list);
  } else {
    query.from = cross_join_with(query.from, list.finish());
  }
}

}  // namespace sw
