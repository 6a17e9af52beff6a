#include "executor/explain.h"

#include "base/clock.h"
#include "base/stack_depth.h"
#include "catalog/catalog_session.h"
#include "executor/execution.h"
#include "executor/explain/node_description.h"
#include "executor/runtime/compiler.h"
#include "executor/runtime/runtime.h"
#include "txn/transaction.h"
#include "types/quoting.h"

namespace sw {

namespace {

class DiscardingSink final : public RowSink {
 public:
  void add_row(Row) override {}
};

double to_ms(std::int64_t us) { return static_cast<double>(us) / 1000; }

void add_count(std::string_view label, std::uint64_t count, ExplainedNode& out) {
  if (count == 0) return;
  out.measures.push_back({label, count});
  out.measure_lines.push_back(fmt::format("{}: {}", label, count));
}

void add_heap_blocks(const NodeProfile& measured, ExplainedNode& out) {
  if (measured.exact_pages + measured.lossy_pages == 0) return;
  out.measures.push_back({"Exact Heap Blocks", measured.exact_pages});
  out.measures.push_back({"Lossy Heap Blocks", measured.lossy_pages});
  std::string& line = out.measure_lines.emplace_back("Heap Blocks:");
  if (measured.exact_pages > 0) line += fmt::format(" exact={}", measured.exact_pages);
  if (measured.lossy_pages > 0) line += fmt::format(" lossy={}", measured.lossy_pages);
}

void add_buffers(const PageCounts& pages, ExplainedNode& out) {
  out.measures.push_back({"Shared Hit Blocks", pages.hits});
  out.measures.push_back({"Shared Read Blocks", pages.reads});
  if (pages.hits + pages.reads == 0) return;
  std::string& line = out.measure_lines.emplace_back("Buffers: shared");
  if (pages.hits > 0) line += fmt::format(" hit={}", pages.hits);
  if (pages.reads > 0) line += fmt::format(" read={}", pages.reads);
}

void add_disk_usage(const PlanNode& node, const NodeProfile& measured, ExplainedNode& out) {
  if (measured.spilled_bytes == 0) return;
  const std::uint64_t kilobytes = measured.spilled_bytes / measured.loops / kKiB;
  if (node.as<plan::Sort>() == nullptr) {
    out.measures.push_back({"Disk Usage", kilobytes});
    out.measure_lines.push_back(fmt::format("Disk Usage: {}kB", kilobytes));
    return;
  }
  out.measures.push_back({"Sort Method", std::string("external merge")});
  out.measures.push_back({"Sort Space Used", kilobytes});
  out.measures.push_back({"Sort Space Type", std::string("Disk")});
  out.measure_lines.push_back(fmt::format("Sort Method: external merge  Disk: {}kB", kilobytes));
}

ExplainFields changed_planner_settings(const PlannerSettings& settings) {
  static constexpr std::pair<std::string_view, bool PlannerSettings::*> kSwitches[] = {
      {"enable_bitmapscan", &PlannerSettings::enable_bitmapscan},
      {"enable_hashagg", &PlannerSettings::enable_hashagg},
      {"enable_hashjoin", &PlannerSettings::enable_hashjoin},
      {"enable_indexonlyscan", &PlannerSettings::enable_indexonlyscan},
      {"enable_indexscan", &PlannerSettings::enable_indexscan},
      {"enable_nestloop", &PlannerSettings::enable_nestloop},
      {"enable_seqscan", &PlannerSettings::enable_seqscan},
      {"enable_sort", &PlannerSettings::enable_sort},
      {"enable_tidscan", &PlannerSettings::enable_tidscan},
  };
  ExplainFields changed;
  for (const auto& [name, is_on] : kSwitches) {
    if (!(settings.*is_on)) changed.push_back({name, std::string("off")});
  }
  if (const std::int64_t bytes = settings.work_mem_bytes;
      bytes != PlannerSettings().work_mem_bytes) {
    changed.push_back({"work_mem", bytes % kMiB == 0 ? fmt::format("{}MB", bytes / kMiB)
                                                     : fmt::format("{}kB", bytes / kKiB)});
  }
  return changed;
}

class PlanExplainer {
 public:
  // `profile` is null unless the plan has been run.
  PlanExplainer(const CompiledPlan& plan, const ExecutionContext& context,
                const ExplainOptions& options, PlanProfile* profile)
      : plan_(plan.plan()),
        program_(plan.program()),
        options_(options),
        profile_(profile),
        printer_(plan_, context.eval) {
    if (!options.verbose) return;
    catalog_ = context.catalog.snapshot();
    outputs_ = Compiler::find_outputs(plan_);
    outputs_[plan_.main.root.get()] = plan_.main.columns;
  }

  ExplainedNode explain_node(const PlanNode& node) {
    check_stack_depth();
    ExplainedNode out = describe_node(node, plan_, printer_, catalog_.get());
    if (options_.costs) out.estimate = node.estimate;
    add_output_list(node, out);
    if (profile_ != nullptr) add_measurements(node, out);

    for (std::size_t index = 0; is_root(node) && index < plan_.ctes.size(); ++index) {
      if (plan_.ctes[index].root == nullptr) continue;
      add_child(*plan_.ctes[index].root, "InitPlan",
                "CTE " + quote_identifier(plan_.statement->ctes[index].name), out);
    }
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
      add_child(*node.inputs[i],
                has_members(node) ? "Member"
                : i == 0          ? "Outer"
                                  : "Inner",
                "", out);
    }
    for (std::uint32_t index = 0; index < program_.subqueries.size(); ++index) {
      if (program_.subqueries[index].caller != &node) continue;
      const std::string label = subquery_label(plan_, index);
      add_child(*plan_.subqueries[index].query.root, label.substr(0, label.find(' ')), label, out);
    }
    return out;
  }

 private:
  bool is_root(const PlanNode& node) const { return &node == plan_.main.root.get(); }

  static bool has_members(const PlanNode& node) {
    return node.as<plan::Append>() != nullptr || node.as<plan::BitmapAnd>() != nullptr ||
           node.as<plan::BitmapOr>() != nullptr;
  }

  void add_child(const PlanNode& node, std::string relationship, const std::string& subplan_name,
                 ExplainedNode& parent) {
    ExplainedNode& child = parent.children.emplace_back(explain_node(node));
    child.identity.push_back({"Parent Relationship", std::move(relationship)});
    if (!subplan_name.empty()) child.identity.push_back({"Subplan Name", subplan_name});
    child.subplan_name = subplan_name;
  }

  void add_output_list(const PlanNode& node, ExplainedNode& out) {
    ExplainField::List names;
    for (const ColumnId id : outputs_[&node]) names.push_back(printer_.column_name(id));
    if (!names.empty()) out.details.insert(out.details.begin(), {"Output", std::move(names)});
  }

  void add_measurements(const PlanNode& node, ExplainedNode& out) const {
    const NodeProfile& measured = profile_->nodes[&node];
    out.actual = ExplainedNode::Actual{.loops = measured.loops, .is_timed = options_.timing};
    if (measured.loops == 0) return;
    const auto loops = static_cast<double>(measured.loops);
    out.actual->startup_ms = to_ms(measured.startup_us) / loops;
    out.actual->total_ms = to_ms(measured.total_us) / loops;
    // A write passes its rows up to be counted, even if it returns none.
    if (!is_root(node) || plan_.statement->returns_rows) {
      out.actual->rows = static_cast<double>(measured.rows) / loops;
    }
    add_count("Rows Removed by Index Recheck", measured.rows_rechecked_away / measured.loops, out);
    add_count("Rows Removed by Filter", measured.rows_filtered / measured.loops, out);
    add_heap_blocks(measured, out);
    add_disk_usage(node, measured, out);
    if (options_.buffers) add_buffers(measured.pages, out);
  }

  const Plan& plan_;
  const Program& program_;
  const ExplainOptions& options_;
  PlanProfile* profile_;
  const ExprPrinter printer_;
  // These two are for VERBOSE.
  std::shared_ptr<const CatalogSnapshot> catalog_;
  Compiler::NodeOutputs outputs_;
};

}  // namespace

std::vector<std::string> explain(const CompiledPlan& plan, const ExecutionContext& context,
                                 const ExplainOptions& options, const PlannerSettings& settings) {
  ExplainedPlan explained;
  PlanProfile profile{.is_timed = options.timing};
  if (options.analyze) {
    DiscardingSink sink;
    const std::int64_t start_us = monotonic_us();
    Execution(plan, context, &profile).run(sink);
    if (options.summary) explained.execution_ms = to_ms(monotonic_us() - start_us);
  }
  if (options.summary) explained.planning_ms = to_ms(options.planning_time_us);
  if (options.settings) explained.settings = changed_planner_settings(settings);
  explained.root = PlanExplainer(plan, context, options, options.analyze ? &profile : nullptr)
                       .explain_node(*plan.plan().main.root);
  if (options.is_json) return {format_as_json(explained)};
  return format_as_text(explained);
}

}  // namespace sw
