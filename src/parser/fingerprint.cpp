#include "parser/fingerprint.h"

#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/stack_depth.h"
#include "parser/ast/statement.h"
#include "types/ordering.h"

namespace sw {
namespace {

class TreeHasher {
 public:
  template <typename... Parts>
  void add(const Parts&... parts) {
    (mix(parts), ...);
  }
  std::uint64_t hash() const { return hash_; }

 private:
  template <typename Scalar>
    requires std::is_scalar_v<Scalar>
  void mix(Scalar value) {
    constexpr std::uint64_t kNeverZero = 0x9E3779B97F4A7C15;
    hash_ = hash_integer(
        static_cast<std::int64_t>(hash_ + static_cast<std::uint64_t>(value) + kNeverZero));
  }
  void mix(const std::string& text) { mix(hash_bytes(text)); }

  template <typename Item>
  void mix(const std::vector<Item>& items) {
    mix(items.size());
    for (const Item& item : items) mix(item);
  }
  template <typename Node>
  void mix(const std::optional<Node>& node) {
    mix(node.has_value());
    if (node) mix(*node);
  }
  template <typename Node>
  void mix(const std::shared_ptr<Node>& node) {
    check_stack_depth();
    mix(node != nullptr);
    if (node) mix(*node);
  }
  template <typename... Nodes>
  void mix(const std::variant<Nodes...>& node) {
    mix(node.index());
    std::visit([this](const auto& alternative) { this->mix(alternative); }, node);
  }

  void mix(const ast::QualifiedName& n) { add(n.database, n.schema, n.name); }
  void mix(const ast::TypeName& n) { add(n.name, n.modifiers, n.is_array); }

  void mix(const ast::Expr& n) { add(n.node); }
  void mix(const ast::Literal& n) { add(n.kind, n.text); }
  void mix(const ast::Parameter& n) { add(n.number); }
  void mix(const ast::ColumnRef& n) { add(n.names, n.star); }
  void mix(const ast::Operator& n) { add(n.name, n.left, n.right); }
  void mix(const ast::Logical& n) { add(n.kind, n.operands); }
  void mix(const ast::IsTest& n) { add(n.kind, n.negated, n.operand); }
  void mix(const ast::IsDistinct& n) { add(n.negated, n.left, n.right); }
  void mix(const ast::Between& n) { add(n.negated, n.symmetric, n.operand, n.low, n.high); }
  void mix(const ast::InList& n) { add(n.negated, n.operand, n.items); }
  void mix(const ast::ArrayComparison& n) { add(n.op, n.all, n.left, n.array); }
  void mix(const ast::Subquery& n) { add(n.fingerprint); }
  void mix(const ast::SortItem& n) { add(n.expr, n.direction, n.nulls); }
  void mix(const ast::FrameBound& n) { add(n.kind, n.distance); }
  void mix(const ast::Frame& n) { add(n.unit, n.start, n.end, n.exclusion); }
  void mix(const ast::Window& n) { add(n.name, n.base, n.partition_by, n.order_by, n.frame); }
  void mix(const ast::FunctionCall& n) {
    add(n.name, n.arguments, n.star, n.distinct, n.variadic, n.within_group, n.order_by, n.filter,
        n.over);
  }
  void mix(const ast::NamedArgument& n) { add(n.name, n.value); }
  void mix(const ast::Conditional& n) { add(n.kind, n.arguments); }
  void mix(const ast::SessionValue& n) { add(n.kind, n.precision); }
  void mix(const ast::Cast& n) { add(n.operand, n.type); }
  void mix(const ast::Collate& n) { add(n.operand, n.collation); }
  void mix(const ast::Case::When& n) { add(n.condition, n.result); }
  void mix(const ast::Case& n) { add(n.operand, n.whens, n.otherwise); }
  void mix(const ast::Array& n) { add(n.elements); }
  void mix(const ast::Row& n) { add(n.fields); }
  void mix(const ast::Subscript& n) { add(n.is_slice, n.lower, n.upper); }
  void mix(const ast::FieldSelection& n) { add(n.name); }
  void mix(const ast::Indirection& n) { add(n.operand, n.steps); }
  void mix(const ast::PartAssignment& n) { add(n.variable, n.steps, n.value); }
  void mix(const ast::Default&) {}
  void mix(const ast::GroupingSets& n) { add(n.kind, n.items); }
  void mix(const ast::Grouping& n) { add(n.arguments); }
  void mix(const ast::MergeAction&) {}
  void mix(const ast::JsonValue& n) { add(n.expr, n.format); }
  void mix(const ast::JsonConstructor& n) {
    add(n.kind, n.arguments, n.skips_nulls, n.has_unique_keys, n.returning, n.returning_format,
        n.aggregation);
  }
  void mix(const ast::IsJson& n) { add(n.kind, n.has_unique_keys, n.operand); }

  void mix(const ast::Alias& n) { add(n.name, n.columns); }
  void mix(const ast::TableRef& n) { add(n.name, n.alias); }
  void mix(const ast::SubqueryRef& n) { add(n.query, n.alias, n.lateral); }
  void mix(const ast::FunctionRef::Column& n) { add(n.name, n.type); }
  void mix(const ast::FunctionRef& n) {
    add(n.calls, n.alias, n.column_definitions, n.call_definitions, n.lateral, n.with_ordinality);
  }
  void mix(const ast::Join& n) {
    add(n.kind, n.left, n.right, n.on, n.using_columns, n.natural, n.alias);
  }
  void mix(const ast::FromItem& n) { add(n.node); }
  void mix(const ast::Target& n) { add(n.expr, n.alias); }
  void mix(const ast::CommonTable& n) { add(n.name, n.columns, n.query, n.materialize); }
  void mix(const ast::LockingClause& n) { add(n.mode, n.wait, n.tables); }
  void mix(const ast::SelectCore& n) {
    add(n.distinct, n.distinct_on, n.targets, n.from, n.where, n.group_by, n.has_distinct_sets,
        n.having, n.windows);
  }
  void mix(const ast::Values& n) { add(n.rows); }
  void mix(const ast::SetOperation& n) { add(n.kind, n.all, n.left, n.right); }
  void mix(const ast::Select& n) {
    add(n.with.tables, n.with.recursive, n.body, n.order_by, n.limit, n.offset, n.with_ties,
        n.locking);
  }
  // The binder refuses a subquery whose WITH has any other kind of statement.
  void mix(const ast::Statement& n) {
    mix(n.node.index());
    if (const auto* select = n.as<ast::Select>()) mix(*select);
  }

  std::uint64_t hash_ = 0;
};

}  // namespace

std::uint64_t fingerprint_of(const ast::Subquery& subquery) {
  TreeHasher hasher;
  hasher.add(subquery.kind, subquery.query, subquery.left, subquery.op);
  return hasher.hash();
}

}  // namespace sw
