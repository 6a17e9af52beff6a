#include "commands/ddl/storage_options.h"

#include <charconv>
#include <set>

#include "base/sql_error.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

std::string option_text(const ast::Option& option) { return option.value.value_or("true"); }

SqlError invalid_option_value(const ast::Option& option, std::string_view type) {
  return {SqlState::kInvalidParameterValue, fmt::format("invalid value for {} option \"{}\": {}",
                                                        type, option.name, option_text(option))};
}

int bounded_option(const ast::Option& option, int min, int max) {
  const std::string text = option_text(option);
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw invalid_option_value(option, "integer");
  }
  if (value < min || value > max) {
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

bool is_postgres_table_option(std::string_view name) {
  return name.starts_with("autovacuum_") || name.starts_with("toast") ||
         name.starts_with("vacuum_") || name == "parallel_workers" ||
         name == "user_catalog_table" || name == "log_autovacuum_min_duration";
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
    } else if (!reset) {
      if (!is_postgres_table_option(option.name)) throw unrecognized_option(option);
      throw unsupported(fmt::format("the storage parameter \"{}\"", option.name));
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
    } else if (!reset) {
      if (option.name != "check_option") throw unrecognized_option(option);
      throw unsupported("WITH CHECK OPTION");
    }
    record_option(view.with_options, option, reset);
  }
}

}  // namespace sw
