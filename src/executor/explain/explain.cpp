#include "executor/explain.h"

#include "base/clock.h"
#include "executor/execution.h"
#include "executor/explain/node_description.h"
#include "executor/runtime/runtime.h"
#include "types/quoting.h"

namespace sw {

namespace {

class DiscardingSink final : public RowSink {
 public:
  void add_row(Row) override {}
};

double to_ms(std::int64_t us) { return static_cast<double>(us) / 1000; }

class PlanPrinter {
 public:
  // `profile` is null unless the plan has been run.
  PlanPrinter(const CompiledPlan& plan, const EvalContext& context, const ExplainOptions& options,
              PlanProfile* profile)
      : plan_(plan.plan()),
        program_(plan.program()),
        options_(options),
        profile_(profile),
        printer_(plan_, context) {}

  std::vector<std::string> print() {
    print_node(*plan_.main.root, 0, "");
    return std::move(lines_);
  }

 private:
  static constexpr std::size_t kIndent = 2;

  void add_line(std::size_t indent, std::string_view text) {
    lines_.push_back(std::string(indent, ' ').append(text));
  }

  void print_child(const PlanNode& node, std::size_t indent) { print_node(node, indent, "->  "); }

  void print_node(const PlanNode& node, std::size_t indent, std::string_view arrow) {
    const NodeDescription description = describe_node(node, plan_, printer_);
    add_line(indent, fmt::format("{}{}{}{}", arrow, description.title, estimate_text(node),
                                 actual_text(node)));
    indent += arrow.size() + kIndent;
    for (const std::string& detail : description.details) add_line(indent, detail);
    if (profile_ != nullptr) print_measured_details(profile_->nodes[&node], indent);

    if (&node == plan_.main.root.get()) print_ctes(indent);
    for (const PlanPtr& input : node.inputs) print_child(*input, indent);
    for (std::uint32_t index = 0; index < program_.subqueries.size(); ++index) {
      if (program_.subqueries[index].caller != &node) continue;
      add_line(indent, subquery_label(plan_, index));
      print_child(*plan_.subqueries[index].query.root, indent + kIndent);
    }
  }

  void print_ctes(std::size_t indent) {
    for (std::size_t index = 0; index < plan_.ctes.size(); ++index) {
      if (plan_.ctes[index].root == nullptr) continue;
      add_line(indent, "CTE " + quote_identifier(plan_.statement->ctes[index].name));
      print_child(*plan_.ctes[index].root, indent + kIndent);
    }
  }

  void print_measured_details(const NodeProfile& measured, std::size_t indent) {
    if (measured.rows_filtered > 0) {
      add_line(indent,
               fmt::format("Rows Removed by Filter: {}", measured.rows_filtered / measured.loops));
    }
    if (measured.spilled_bytes > 0) {
      add_line(indent, fmt::format("Sort Method: external merge  Disk: {}kB",
                                   measured.spilled_bytes / kKiB));
    }
  }

  std::string estimate_text(const PlanNode& node) const {
    if (!options_.costs) return "";
    const auto& [startup_cost, total_cost, rows, width] = node.estimate;
    return fmt::format("  (cost={:.2f}..{:.2f} rows={:.0f} width={})", startup_cost, total_cost,
                       rows, width);
  }

  // The figures are averages over the loops.
  std::string actual_text(const PlanNode& node) const {
    if (profile_ == nullptr) return "";
    const NodeProfile& measured = profile_->nodes[&node];
    if (measured.loops == 0) return " (never executed)";
    const auto loops = static_cast<double>(measured.loops);
    std::string time;
    if (options_.timing) {
      time = fmt::format("time={:.3f}..{:.3f} ", to_ms(measured.startup_us) / loops,
                         to_ms(measured.total_us) / loops);
    }
    // A write passes its rows up to be counted, even if it returns none.
    const bool is_silent = &node == plan_.main.root.get() && !plan_.statement->returns_rows;
    const double rows = is_silent ? 0 : static_cast<double>(measured.rows) / loops;
    return fmt::format(" (actual {}rows={:.0f} loops={})", time, rows, measured.loops);
  }

  const Plan& plan_;
  const Program& program_;
  const ExplainOptions& options_;
  PlanProfile* profile_;
  const ExprPrinter printer_;
  std::vector<std::string> lines_;
};

}  // namespace

std::vector<std::string> explain(const CompiledPlan& plan, const ExecutionContext& context,
                                 const ExplainOptions& options) {
  if (!options.analyze) return PlanPrinter(plan, context.eval, options, nullptr).print();

  PlanProfile profile{.is_timed = options.timing};
  DiscardingSink sink;
  const std::int64_t start_us = monotonic_us();
  Execution(plan, context, &profile).run(sink);
  const std::int64_t execution_us = monotonic_us() - start_us;

  std::vector<std::string> lines = PlanPrinter(plan, context.eval, options, &profile).print();
  if (options.summary) {
    lines.push_back(fmt::format("Planning Time: {:.3f} ms", to_ms(options.planning_time_us)));
    lines.push_back(fmt::format("Execution Time: {:.3f} ms", to_ms(execution_us)));
  }
  return lines;
}

}  // namespace sw
