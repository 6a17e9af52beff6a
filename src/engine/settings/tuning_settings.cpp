#include "engine/settings/tuning_settings.h"

#include <charconv>
#include <limits>

#include <fmt/core.h>

#include "engine/settings/setting_kinds.h"

namespace sw {
namespace {

constexpr std::string_view kIdleDescription =
    "Is accepted for PostgreSQL's sake, and has no effect.";

Setting idle_real(std::string_view name, std::string_view initial, double min = 0,
                  double max = std::numeric_limits<double>::max()) {
  const auto check = [=](std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end()) throw invalid_setting_value(name, text);
    if (value >= min && value <= max) return fmt::format("{:g}", value);
    throw SqlError(
        SqlState::kInvalidParameterValue,
        fmt::format("{:g} is outside the valid range for parameter \"{}\" ({:g} .. {:g})", value,
                    name, min, max));
  };
  Setting setting = kept_setting(name, initial, check, kIdleDescription);
  setting.type = "real";
  return setting;
}

Setting idle_quantity(std::string_view name, std::string_view initial, QuantityRange range) {
  const auto check = [=](std::string_view text) {
    return format_quantity(read_quantity(name, text, range), range.unit);
  };
  Setting setting = kept_setting(name, initial, check, kIdleDescription);
  setting.type = "integer";
  setting.unit = unit_name(range.unit);
  setting.bounds = {range.min, range.max};
  setting.show_in_unit = [=, show = setting.show](const SettingValues& values) {
    return std::to_string(read_quantity(name, show(values), range));
  };
  return setting;
}

// The first choice is the default.
Setting idle_choice(std::string_view name, const std::vector<std::string_view>& choices) {
  const auto check = [=](std::string_view text) {
    return std::string(choices[find_choice(name, text, choices)]);
  };
  Setting setting = kept_setting(name, choices.front(), check, kIdleDescription);
  setting.type = "enum";
  setting.choices = choices;
  return setting;
}

}  // namespace

std::vector<Setting> tuning_settings() {
  using enum SettingUnit;
  std::vector<Setting> settings{
      idle_real("seq_page_cost", "1"),
      idle_real("random_page_cost", "4"),
      idle_real("cpu_tuple_cost", "0.01"),
      idle_real("cpu_index_tuple_cost", "0.005"),
      idle_real("cpu_operator_cost", "0.0025"),
      idle_real("parallel_setup_cost", "1000"),
      idle_real("parallel_tuple_cost", "0.1"),
      idle_real("jit_above_cost", "100000", -1),
      idle_real("jit_inline_above_cost", "500000", -1),
      idle_real("jit_optimize_above_cost", "500000", -1),
      idle_real("cursor_tuple_fraction", "0.1", 0, 1),
      idle_real("hash_mem_multiplier", "2", 1, 1000),
      idle_real("recursive_worktable_factor", "10", 0.001, 1e6),
      idle_quantity("effective_cache_size", "4GB", {kPages, 1}),
      idle_quantity("effective_io_concurrency", "1", {kNone, 0, 1000}),
      idle_quantity("maintenance_io_concurrency", "10", {kNone, 0, 1000}),
      idle_quantity("default_statistics_target", "100", {kNone, 1, 10'000}),
      idle_quantity("from_collapse_limit", "8", {kNone, 1}),
      idle_quantity("join_collapse_limit", "8", {kNone, 1}),
      idle_quantity("geqo_threshold", "12", {kNone, 2}),
      idle_quantity("gin_pending_list_limit", "4MB", {kKilobytes, 64}),
      idle_quantity("max_parallel_workers", "8", {kNone, 0, 1024}),
      idle_quantity("max_parallel_workers_per_gather", "0", {kNone, 0, 1024}),
      idle_quantity("min_parallel_index_scan_size", "512kB", {kPages, 0, INT32_MAX / 3}),
      idle_quantity("min_parallel_table_scan_size", "8MB", {kPages, 0, INT32_MAX / 3}),
      idle_quantity("temp_buffers", "8MB", {kPages, 100, INT32_MAX / 2}),
      idle_quantity("vacuum_cost_delay", "0", {kMilliseconds, 0, 100}),
      idle_quantity("vacuum_cost_limit", "200", {kNone, 1, 10'000}),
      idle_choice("constraint_exclusion", {"partition", "on", "off"}),
      idle_choice("default_toast_compression", {"pglz", "lz4"}),
      idle_choice("plan_cache_mode", {"auto", "force_generic_plan", "force_custom_plan"}),
  };
  for (const std::string_view name :
       {"enable_async_append", "enable_gathermerge", "enable_incremental_sort", "enable_material",
        "enable_memoize", "enable_parallel_append", "enable_parallel_hash",
        "enable_partition_pruning", "geqo", "parallel_leader_participation"}) {
    settings.push_back(idle_switch(name, kIdleDescription));
  }
  for (const std::string_view name :
       {"enable_partitionwise_aggregate", "enable_partitionwise_join", "jit"}) {
    settings.push_back(idle_switch(name, kIdleDescription, /*is_on=*/false));
  }
  return settings;
}

}  // namespace sw
