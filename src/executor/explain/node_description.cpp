#include "executor/explain/node_description.h"

#include <array>

#include <fmt/format.h>

#include "planner/expr_analysis.h"
#include "types/quoting.h"

namespace sw {

namespace {

std::string name_with_alias(std::string_view name, std::string_view alias) {
  if (alias.empty() || alias == name) return quote_identifier(name);
  return quote_identifier(name) + " " + quote_identifier(alias);
}

std::string_view join_kind_name(plan::JoinKind kind) {
  static constexpr std::array<std::string_view, 6> kNames = {"",      " Left", " Right",
                                                             " Full", " Semi", " Anti"};
  return kNames[static_cast<std::size_t>(kind)];
}

// Each overload of title() also adds the operation's details.
class NodeDescriber {
 public:
  NodeDescriber(const PlanNode& node, const Plan& plan, const ExprPrinter& printer)
      : node_(node), plan_(plan), printer_(printer) {}

  NodeDescription describe() {
    std::string text = std::visit([&](const auto& kind) { return title(kind); }, node_.operation);
    add_condition("Filter", node_.filter);
    return {std::move(text), std::move(details_)};
  }

 private:
  void add(std::string_view label, std::string_view text) {
    if (!text.empty()) details_.push_back(fmt::format("{}: {}", label, text));
  }

  void add_condition(std::string_view label, const ExprPtr& condition) {
    if (condition != nullptr) add(label, printer_.print(condition, scanned_));
  }

  std::string on(const TableSource& table) {
    scanned_ = &table;
    return "on " + name_with_alias(table.relation->name, table.alias);
  }

  std::string title(const plan::Result& result) {
    add_condition("One-Time Filter", result.gate);
    return "Result";
  }

  std::string title(const plan::SubqueryScan& scan) {
    return "Subquery Scan on " + quote_identifier(scan.alias);
  }

  std::string title(const plan::SeqScan& scan) { return "Seq Scan " + on(scan.table); }
  std::string title(const plan::VirtualScan& scan) { return "Seq Scan " + on(scan.table); }

  std::string title(const plan::IndexScan& scan) {
    std::string text = fmt::format("Index {}Scan {}using {} {}", scan.index_only ? "Only " : "",
                                   scan.backward ? "Backward " : "",
                                   quote_identifier(scan.index->name), on(scan.table));
    Conjuncts clauses;
    for (const plan::IndexCondition& condition : scan.conditions) {
      clauses.push_back(condition.clause);
    }
    add_condition("Index Cond", combine(std::move(clauses)));
    return text;
  }

  std::string title(const plan::TidScan& scan) {
    std::string text = "Tid Scan " + on(scan.table);
    add_condition("TID Cond", scan.clause);
    return text;
  }

  std::string title(const plan::ValuesScan&) { return R"(Values Scan on "*VALUES*")"; }

  std::string title(const plan::FunctionScan& scan) {
    if (!node_.inputs.empty()) return "ProjectSet";
    const FunctionSource& source = scan.functions;
    const Function* function = function_of(*source.calls.front().call);
    return "Function Scan on " +
           name_with_alias(function == nullptr ? source.alias : function->name, source.alias);
  }

  std::string title(const plan::CteScan& scan) {
    const CteSource& source = scan.source;
    return fmt::format("{} Scan on {}", source.is_self_reference ? "WorkTable" : "CTE",
                       name_with_alias(plan_.statement->ctes[source.index].name, source.alias));
  }

  std::string title(const plan::SetOperation& operation) {
    const bool is_except = operation.kind == SetOperationSource::Kind::kExcept;
    return fmt::format("SetOp {}{}", is_except ? "Except" : "Intersect",
                       operation.all ? " All" : "");
  }

  std::string title(const plan::NestedLoop& join) {
    add_condition("Join Filter", join.condition);
    if (join.kind == plan::JoinKind::kInner) return "Nested Loop";
    return fmt::format("Nested Loop{} Join", join_kind_name(join.kind));
  }

  std::string title(const plan::HashJoin& join) {
    Conjuncts clauses;
    for (const plan::EqualPair& pair : join.keys) clauses.push_back(pair.clause);
    add_condition("Hash Cond", combine(std::move(clauses)));
    add_condition("Join Filter", join.condition);
    return fmt::format("Hash{} Join", join_kind_name(join.kind));
  }

  std::string title(const plan::Sort& sort) {
    add("Sort Key", printer_.print(sort.keys));
    return "Sort";
  }

  std::string title(const plan::Aggregate& aggregate) {
    std::vector<SortKey> keys;
    for (const ComputedColumn& key : aggregate.keys) keys.push_back({.value = key.value});
    add("Group Key", printer_.print(keys));
    if (keys.empty()) return "Aggregate";
    if (aggregate.strategy == plan::Aggregate::Strategy::kHashed) return "HashAggregate";
    return aggregate.calls.empty() ? "Group" : "GroupAggregate";
  }

  std::string title(const plan::Insert& insert) {
    if (insert.on_conflict) {
      const OnConflict& conflict = *insert.on_conflict;
      add("Conflict Resolution",
          conflict.action == OnConflict::Action::kNothing ? "NOTHING" : "UPDATE");
      std::vector<std::string> names;
      for (const IndexPtr& index : conflict.arbiters) names.push_back(index->name);
      add("Conflict Arbiter Indexes", fmt::to_string(fmt::join(names, ", ")));
      add_condition("Conflict Filter", conflict.where);
    }
    return "Insert " + on(insert.table);
  }

  std::string title(const plan::Update& update) { return "Update " + on(update.table); }
  std::string title(const plan::Delete& deletion) { return "Delete " + on(deletion.table); }
  std::string title(const plan::Merge& merge) { return "Merge " + on(merge.statement->target); }
  std::string title(const plan::RecursiveUnion&) { return "Recursive Union"; }
  std::string title(const plan::Append&) { return "Append"; }
  std::string title(const plan::Hash&) { return "Hash"; }
  std::string title(const plan::Materialize&) { return "Materialize"; }
  std::string title(const plan::Unique&) { return "Unique"; }
  std::string title(const plan::WindowAggregate&) { return "WindowAgg"; }
  std::string title(const plan::Limit&) { return "Limit"; }
  std::string title(const plan::LockRows&) { return "LockRows"; }

  const PlanNode& node_;
  const Plan& plan_;
  const ExprPrinter& printer_;
  const TableSource* scanned_ = nullptr;
  std::vector<std::string> details_;
};

}  // namespace

NodeDescription describe_node(const PlanNode& node, const Plan& plan, const ExprPrinter& printer) {
  return NodeDescriber(node, plan, printer).describe();
}

}  // namespace sw
