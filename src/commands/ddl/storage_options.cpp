#include "commands/ddl/storage_options.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <set>

#include <absl/strings/ascii.h>

#include "base/sql_error.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

std::string option_text(const ast::Option& option) { return option.value.value_or("true"); }

SqlError invalid_option_value(const ast::Option& option, std::string_view type) {
  return {SqlState::kInvalidParameterValue, fmt::format("invalid value for {} option \"{}\": {}",
                                                        type, option.name, option_text(option))};
}

template <typename Number>
Number bounded_option(const ast::Option& option, Number min, Number max) {
  const std::string text = option_text(option);
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw invalid_option_value(option, std::is_integral_v<Number> ? "integer" : "floating point");
  }
  if (!(value >= min && value <= max)) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("value {} out of bounds for option \"{}\"", text, option.name))
        .detail(fmt::format("Valid values are between \"{}\" and \"{}\".", min, max));
  }
  return value;
}

bool boolean_option(const ast::Option& option) {
  try {
    Arena arena;
    return bool_type()->parse_text(option_text(option), {}, arena).is_true();
  } catch (const SqlError&) {
    throw invalid_option_value(option, "boolean");
  }
}

std::optional<int> fillfactor_option(const ast::Option& option, bool reset) {
  if (reset) return std::nullopt;
  return bounded_option(option, 10, 100);
}

SqlError unrecognized_option(const ast::Option& option) {
  return {SqlState::kInvalidParameterValue,
          fmt::format("unrecognized parameter \"{}\"", option.name)};
}

void check_option_list(const ast::OptionList& options, bool reset) {
  std::set<std::string_view> seen;
  for (const ast::Option& option : options) {
    if (reset && option.value) {
      throw SqlError(SqlState::kSyntaxError, "RESET must not include values for parameters");
    }
    if (!seen.insert(option.name).second && !reset) {
      throw SqlError(SqlState::kInvalidParameterValue,
                     fmt::format("parameter \"{}\" specified more than once", option.name));
    }
  }
}

void record_option(std::vector<std::string>& given, const ast::Option& option, bool reset) {
  const std::string prefix = option.name + "=";
  std::erase_if(given, [&](const std::string& old) { return old.starts_with(prefix); });
  if (!reset) given.push_back(prefix + option_text(option));
}

// One that tunes what Sapwood does otherwise. Its value is checked, so that a dump restores on
// PostgreSQL, and has no effect.
struct IdleOption {
  enum class Form { kBoolean, kInteger, kReal, kBooleanOrAuto };

  std::string_view name;
  Form form = Form::kBoolean;
  int min = 0;
  int max = INT32_MAX;
  // Whether it can have the prefix "toast." too.
  bool is_for_toast = true;
};

constexpr IdleOption kIdleTableOptions[] = {
    {"autovacuum_analyze_scale_factor", IdleOption::Form::kReal, 0, 100, false},
    {"autovacuum_analyze_threshold", IdleOption::Form::kInteger, 0, INT32_MAX, false},
    {"autovacuum_enabled"},
    {"autovacuum_freeze_max_age", IdleOption::Form::kInteger, 100'000, 2'000'000'000},
    {"autovacuum_freeze_min_age", IdleOption::Form::kInteger, 0, 1'000'000'000},
    {"autovacuum_freeze_table_age", IdleOption::Form::kInteger, 0, 2'000'000'000},
    {"autovacuum_multixact_freeze_max_age", IdleOption::Form::kInteger, 10'000, 2'000'000'000},
    {"autovacuum_multixact_freeze_min_age", IdleOption::Form::kInteger, 0, 1'000'000'000},
    {"autovacuum_multixact_freeze_table_age", IdleOption::Form::kInteger, 0, 2'000'000'000},
    {"autovacuum_vacuum_cost_delay", IdleOption::Form::kReal, 0, 100},
    {"autovacuum_vacuum_cost_limit", IdleOption::Form::kInteger, 1, 10'000},
    {"autovacuum_vacuum_insert_scale_factor", IdleOption::Form::kReal, 0, 100},
    {"autovacuum_vacuum_insert_threshold", IdleOption::Form::kInteger, -1},
    {"autovacuum_vacuum_scale_factor", IdleOption::Form::kReal, 0, 100},
    {"autovacuum_vacuum_threshold", IdleOption::Form::kInteger},
    {"log_autovacuum_min_duration", IdleOption::Form::kInteger, -1},
    {"parallel_workers", IdleOption::Form::kInteger, 0, 1024, false},
    {"toast_tuple_target", IdleOption::Form::kInteger, 128, 8160, false},
    {.name = "user_catalog_table", .is_for_toast = false},
    {"vacuum_index_cleanup", IdleOption::Form::kBooleanOrAuto},
    {"vacuum_truncate"},
};

void check_idle_option(const ast::Option& option, bool is_for_toast) {
  const auto* known = std::ranges::find(kIdleTableOptions, option.name, &IdleOption::name);
  if (known == std::end(kIdleTableOptions) || (is_for_toast && !known->is_for_toast)) {
    throw unrecognized_option(option);
  }
  if (known->form == IdleOption::Form::kInteger) {
    bounded_option(option, known->min, known->max);
  } else if (known->form == IdleOption::Form::kReal) {
    bounded_option<double>(option, known->min, known->max);
  } else if (known->form == IdleOption::Form::kBoolean ||
             absl::AsciiStrToLower(option_text(option)) != "auto") {
    boolean_option(option);
  }
}

void record_idle_option(TableEntry& table, ast::Option option, bool reset) {
  constexpr std::string_view kToastPrefix = "toast.";
  const bool is_for_toast = option.name.starts_with(kToastPrefix);
  if (is_for_toast) option.name.erase(0, kToastPrefix.size());
  if (!reset) check_idle_option(option, is_for_toast);
  record_option(is_for_toast ? table.tuning.toast_options : table.with_options, option, reset);
}

ViewEntry::CheckOption check_option_of(const ast::Option& option) {
  const std::string word = absl::AsciiStrToLower(option_text(option));
  if (word == "local") return ViewEntry::CheckOption::kLocal;
  if (word == "cascaded") return ViewEntry::CheckOption::kCascaded;
  throw invalid_option_value(option, "enum").detail(R"(Valid values are "local" and "cascaded".)");
}

}  // namespace

void apply_options(TableEntry& table, const ast::OptionList& options, bool reset) {
  check_option_list(options, reset);
  for (const ast::Option& option : options) {
    if (option.name == "fillfactor") {
      table.fillfactor = fillfactor_option(option, reset);
      record_option(table.with_options, option, reset);
    } else if (option.name == "oids") {
      if (!reset && boolean_option(option)) throw unsupported("a table declared WITH OIDS");
    } else {
      record_idle_option(table, option, reset);
    }
  }
}

void apply_options(IndexEntry& index, const ast::OptionList& options, bool reset) {
  check_option_list(options, reset);
  const std::string_view method = index.definition.method->traits().name;
  const IndexOptions defaults;
  IndexOptions& target = index.definition.shape.options;
  for (const ast::Option& option : options) {
    if (option.name == "fillfactor" && method != "brin" && method != "gin") {
      target.fillfactor = fillfactor_option(option, reset);
    } else if (option.name == "deduplicate_items" && method == "btree") {
      target.deduplicate_items = reset ? defaults.deduplicate_items : boolean_option(option);
    } else if (option.name == "pages_per_range" && method == "brin") {
      target.pages_per_range = reset ? defaults.pages_per_range : bounded_option(option, 1, 131072);
    } else if (option.name == "fastupdate" && method == "gin") {
      if (!reset && boolean_option(option)) throw unsupported("a pending list for GIN");
    } else if (option.name == "autosummarize" && method == "brin") {
      if (!reset && !boolean_option(option)) throw unsupported("leaving BRIN ranges unsummarized");
    } else if (!reset) {
      const bool is_postgres_option =
          option.name == "gin_pending_list_limit" || option.name == "buffering";
      if (!is_postgres_option) throw unrecognized_option(option);
      throw unsupported(fmt::format("the storage parameter \"{}\"", option.name));
    }
    record_option(index.with_options, option, reset);
  }
}

void apply_options(ViewEntry& view, const ast::OptionList& options, bool reset) {
  check_option_list(options, reset);
  for (const ast::Option& option : options) {
    if (option.name == "security_barrier") {
      view.is_security_barrier = !reset && boolean_option(option);
    } else if (option.name == "security_invoker") {
      view.is_security_invoker = !reset && boolean_option(option);
    } else if (option.name == "check_option") {
      view.check_option = reset ? ViewEntry::CheckOption::kNone : check_option_of(option);
    } else if (!reset) {
      throw unrecognized_option(option);
    }
    // pg_dump knows a check option only in lower case.
    ast::Option recorded = option;
    if (option.name == "check_option" && !reset) absl::AsciiStrToLower(&recorded.value.value());
    record_option(view.with_options, recorded, reset);
  }
}

void apply_options(Column& column, const ast::OptionList& options, bool reset) {
  check_option_list(options, reset);
  for (const ast::Option& option : options) {
    if (!reset) {
      if (option.name != "n_distinct" && option.name != "n_distinct_inherited") {
        throw unrecognized_option(option);
      }
      bounded_option(option, -1.0, std::numeric_limits<double>::max());
    }
    record_option(column.options, option, reset);
  }
}

}  // namespace sw
