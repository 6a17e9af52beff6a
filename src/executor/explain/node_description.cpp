#include "executor/explain/node_description.h"

#include <array>

#include <fmt/format.h>

#include "catalog/catalog_snapshot.h"
#include "expr/function_registry.h"
#include "planner/expr_analysis.h"
#include "types/quoting.h"

namespace sw {

namespace {

std::string_view join_kind_name(plan::JoinKind kind) {
  static constexpr std::array<std::string_view, 8> kNames = {
      "Inner", "Left", "Right", "Full", "Semi", "Anti", "Right Semi", "Right Anti"};
  return kNames[static_cast<std::size_t>(kind)];
}

ExprPtr outer_side_first(const plan::EqualPair& pair) {
  const Expr& clause = *pair.clause;
  if (clause.args.size() != 2 || !are_equal(*clause.args[0], *pair.inner)) return pair.clause;
  const Function* equals =
      find_comparison(Comparison::kEqual, *pair.outer->type.type, *pair.inner->type.type);
  if (equals == nullptr) return pair.clause;
  return make_expr(CallNode{equals, CallNode::Syntax::kOperator}, clause.type,
                   {pair.outer, pair.inner});
}

class NodeDescriber {
 public:
  NodeDescriber(const PlanNode& node, const Plan& plan, const ExprPrinter& printer,
                const CatalogSnapshot* catalog)
      : node_(node), plan_(plan), printer_(printer), catalog_(catalog) {}

  ExplainedNode describe() && {
    std::visit([&](const auto& operation) { add(operation); }, node_.operation);
    add_condition("Filter", node_.filter);
    return std::move(result_);
  }

 private:
  void identify(std::string_view label, std::string_view text) {
    result_.identity.push_back({label, std::string(text)});
  }

  // The title starts as the type, unless the text format has another word for it.
  void name(std::string_view type, std::string_view title = {}) {
    identify("Node Type", type);
    result_.title = title.empty() ? type : title;
  }

  void name_source(std::string_view label, std::string_view source, std::string_view alias,
                   std::string_view schema = {}) {
    identify(label, source);
    result_.title += " on ";
    if (!schema.empty()) {
      identify("Schema", schema);
      result_.title += quote_identifier(schema) + ".";
    }
    result_.title += quote_identifier(source);
    identify("Alias", alias.empty() ? source : alias);
    if (!alias.empty() && alias != source) result_.title += " " + quote_identifier(alias);
  }

  void name_table(const TableSource& table) {
    scanned_ = &table;
    name_source("Relation Name", table.relation->name, table.alias,
                catalog_ == nullptr ? "" : catalog_->schema_name_of(*table.relation));
  }

  void name_scan(std::string_view type, const TableSource& table) {
    name(type);
    name_table(table);
  }

  void name_write(std::string_view operation, const TableSource& table) {
    name("ModifyTable", operation);
    identify("Operation", operation);
    name_table(table);
  }

  void name_join(std::string_view type, std::string_view method, plan::JoinKind kind) {
    name(type, kind == plan::JoinKind::kInner
                   ? ""
                   : fmt::format("{} {} Join", method, join_kind_name(kind)));
    identify("Join Type", join_kind_name(kind));
  }

  void add_condition(std::string_view label, const ExprPtr& condition) {
    if (condition != nullptr)
      result_.details.push_back({label, printer_.print(condition, scanned_)});
  }

  void add_list(std::string_view label, ExplainField::List items) {
    if (!items.empty()) result_.details.push_back({label, std::move(items)});
  }

  void add(const plan::Result& result) {
    name("Result");
    add_condition("One-Time Filter", result.gate);
  }

  void add(const plan::SubqueryScan& scan) {
    name("Subquery Scan", "Subquery Scan on " + quote_identifier(scan.alias));
    identify("Alias", scan.alias);
  }

  void add(const plan::IndexScan& scan) {
    name(scan.index_only ? "Index Only Scan" : "Index Scan");
    identify("Scan Direction", scan.backward ? "Backward" : "Forward");
    identify("Index Name", scan.index->name);
    if (scan.backward) result_.title += " Backward";
    result_.title += " using " + quote_identifier(scan.index->name);
    name_table(scan.table);

    std::vector<ExprPtr> parts;
    for (const plan::IndexConditions& part : scan.parts) parts.push_back(combine(clauses_of(part)));
    add_condition("Index Cond",
                  parts.empty() ? combine(clauses_of(scan.conditions)) : make_or(parts));
    if (scan.nearest) add_condition("Order By", scan.nearest->distance);
  }

  void add(const plan::BitmapHeapScan& scan) {
    name_scan("Bitmap Heap Scan", scan.table);
    add_condition("Recheck Cond", scan.recheck);
  }

  void add(const plan::BitmapIndexScan& scan) {
    name("Bitmap Index Scan", "Bitmap Index Scan on " + quote_identifier(scan.index->name));
    identify("Index Name", scan.index->name);
    scanned_ = &scan.table;
    add_condition("Index Cond", combine(clauses_of(scan.conditions)));
  }

  void add(const plan::TidScan& scan) {
    name_scan("Tid Scan", scan.table);
    add_condition("TID Cond", scan.clause);
  }

  void add(const plan::VirtualLookup& lookup) {
    name_scan("Index Scan", lookup.table);
    add_condition("Index Cond", lookup.clause);
  }

  void add(const plan::ValuesScan&) {
    name("Values Scan", R"(Values Scan on "*VALUES*")");
    identify("Alias", "*VALUES*");
  }

  void add(const plan::FunctionScan& scan) {
    if (!node_.inputs.empty()) return name("ProjectSet");
    const FunctionSource& source = scan.functions;
    const Function* function = function_of(*source.calls.front().call);
    name("Function Scan");
    name_source("Function Name", function == nullptr ? source.alias : function->name, source.alias);
  }

  void add(const plan::CteScan& scan) {
    name(scan.source.is_self_reference ? "WorkTable Scan" : "CTE Scan");
    name_source("CTE Name", plan_.statement->ctes[scan.source.index].name, scan.source.alias);
  }

  void add(const plan::SetOperation& operation) {
    std::string command =
        operation.kind == SetOperationSource::Kind::kExcept ? "Except" : "Intersect";
    if (operation.all) command += " All";
    name("SetOp", "SetOp " + command);
    identify("Command", command);
  }

  void add(const plan::NestedLoop& join) {
    name_join("Nested Loop", "Nested Loop", join.kind);
    add_condition("Join Filter", join.condition);
  }

  void add(const plan::HashJoin& join) {
    name_join("Hash Join", "Hash", join.kind);
    Conjuncts clauses;
    for (const plan::EqualPair& pair : join.keys) clauses.push_back(outer_side_first(pair));
    add_condition("Hash Cond", combine(std::move(clauses)));
    add_condition("Join Filter", join.condition);
  }

  void add(const plan::Sort& sort) {
    name(sort.presorted == 0 ? "Sort" : "Incremental Sort");
    add_list("Sort Key", printer_.print(sort.keys));
    add_list("Presorted Key", printer_.print(std::span(sort.keys).first(sort.presorted), false));
  }

  void add(const plan::Aggregate& aggregate) {
    if (aggregate.strategy == plan::Aggregate::Strategy::kPlain) {
      name("Aggregate");
      identify("Strategy", "Plain");
    } else if (aggregate.strategy == plan::Aggregate::Strategy::kHashed) {
      name("Aggregate", "HashAggregate");
      identify("Strategy", "Hashed");
    } else if (aggregate.calls.empty()) {
      name("Group");
    } else {
      name("Aggregate", "GroupAggregate");
      identify("Strategy", "Sorted");
    }
    ExplainField::List keys;
    for (const ComputedColumn& key : aggregate.keys) keys.push_back(printer_.print(key.value));
    add_list("Group Key", std::move(keys));
  }

  void add(const plan::Insert& insert) {
    if (insert.on_conflict) {
      const OnConflict& conflict = *insert.on_conflict;
      const bool does_nothing = conflict.action == OnConflict::Action::kNothing;
      result_.details.push_back(
          {"Conflict Resolution", std::string(does_nothing ? "NOTHING" : "UPDATE")});
      ExplainField::List names;
      for (const IndexPtr& index : conflict.arbiters) names.push_back(index->name);
      add_list("Conflict Arbiter Indexes", std::move(names));
      add_condition("Conflict Filter", conflict.where);
    }
    name_write("Insert", insert.table);
  }

  void add(const plan::Update& update) { name_write("Update", update.table); }
  void add(const plan::Delete& deletion) { name_write("Delete", deletion.table); }
  void add(const plan::Merge& merge) { name_write("Merge", merge.statement->target); }
  void add(const plan::SeqScan& scan) { name_scan("Seq Scan", scan.table); }
  void add(const plan::VirtualScan& scan) { name_scan("Seq Scan", scan.table); }
  void add(const plan::BitmapAnd&) { name("BitmapAnd"); }
  void add(const plan::BitmapOr&) { name("BitmapOr"); }
  void add(const plan::RecursiveUnion&) { name("Recursive Union"); }
  void add(const plan::Append&) { name("Append"); }
  void add(const plan::Hash&) { name("Hash"); }
  void add(const plan::Materialize&) { name("Materialize"); }
  void add(const plan::Unique&) { name("Unique"); }
  void add(const plan::WindowAggregate&) { name("WindowAgg"); }
  void add(const plan::Limit&) { name("Limit"); }
  void add(const plan::LockRows&) { name("LockRows"); }

  const PlanNode& node_;
  const Plan& plan_;
  const ExprPrinter& printer_;
  const CatalogSnapshot* catalog_;
  const TableSource* scanned_ = nullptr;
  ExplainedNode result_;
};

}  // namespace

ExplainedNode describe_node(const PlanNode& node, const Plan& plan, const ExprPrinter& printer,
                            const CatalogSnapshot* catalog) {
  return NodeDescriber(node, plan, printer, catalog).describe();
}

}  // namespace sw
