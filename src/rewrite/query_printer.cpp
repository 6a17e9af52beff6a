// The clauses of a query. expression_printer.cpp has what stands within them.
#include "rewrite/query_printer.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/stack_depth.h"
#include "binder/query/row_locks.h"
#include "binder/query/set_operation.h"
#include "binder/scope.h"
#include "types/quoting.h"

namespace sw {
namespace {

// Past this, the blanks of a deeply nested query would outgrow its words.
constexpr int kMaxPrintedIndent = 40;

bool has_clauses_of_its_own(const ast::Select& select) {
  return !select.with.tables.empty() || !select.order_by.empty() || select.limit != nullptr ||
         select.offset != nullptr || !select.locking.empty();
}

}  // namespace

std::string name_list_text(std::span<const std::string> names) {
  std::vector<std::string> quoted(names.size());
  std::ranges::transform(names, quoted.begin(), quote_identifier);
  return fmt::format("({})", fmt::join(quoted, ", "));
}

bool QueryPrinter::names_with_query(const std::string& name) const {
  return std::ranges::count(with_queries_, name) > 0;
}

std::string QueryPrinter::line(int extra_indent, std::string_view start) const {
  return fmt::format("\n{:{}}{}", "", std::min(indent_, kMaxPrintedIndent) + extra_indent, start);
}

std::string QueryPrinter::query(const ast::Select& select, std::span<const std::string> names) {
  check_stack_depth();
  std::string out = with_clause(select.with);
  out += std::visit([&](const auto& kind) { return body(kind, names); }, select.body);
  return out + trailing_clauses(select);
}

std::string QueryPrinter::nested(const ast::Select& select, bool is_in_expression) {
  const Override context(is_in_expression_, is_in_expression);
  const Override deeper(indent_, indent_ + kIndentStep);
  return "(" + query(select) + ")";
}

std::string QueryPrinter::with_clause(const ast::With& with) {
  static constexpr std::array kMaterialization{"", "MATERIALIZED ", "NOT MATERIALIZED "};
  if (with.tables.empty()) return {};
  for (const ast::CommonTable& table : with.tables) with_queries_.push_back(table.name);
  std::vector<std::string> tables;
  for (const ast::CommonTable& table : with.tables) {
    const Override deeper(indent_, indent_ + kIndentStep);
    const Override named(is_in_expression_, false);
    const std::string inner = query(*table.query->as<ast::Select>());
    tables.push_back(fmt::format("{}{} AS {}({}{}", quote_identifier(table.name),
                                 table.columns.empty() ? "" : name_list_text(table.columns),
                                 kMaterialization.at(static_cast<std::size_t>(table.materialize)),
                                 line(0, inner), line(0, ")")));
  }
  return fmt::format(" WITH {}{}{}", with.recursive ? "RECURSIVE " : "", fmt::join(tables, ", "),
                     line(0, ""));
}

std::string QueryPrinter::body(const ast::SelectCore& core, std::span<const std::string> names) {
  std::string out = core.distinct ? " SELECT DISTINCT" : " SELECT";
  if (!core.distinct_on.empty()) out += fmt::format(" ON ({})", texts(core.distinct_on));
  out += select_list(core.targets, names);
  for (const ast::FromItemPtr& from : core.from) {
    out += from == core.from.front() ? line(3, "FROM ") : "," + line(4, "");
    out += from_item(*from);
  }
  if (core.where != nullptr) out += line(2, "WHERE ") + text(*core.where);
  if (!core.group_by.empty()) {
    out += line(2, core.has_distinct_sets ? "GROUP BY DISTINCT " : "GROUP BY ");
    out += grouping_items(core.group_by);
  }
  if (core.having != nullptr) out += line(1, "HAVING ") + text(*core.having);
  for (const ast::Window& named : core.windows) {
    out += &named == core.windows.data() ? line(2, "WINDOW ") : ", ";
    out += fmt::format("{} AS {}", quote_identifier(named.name), window(named));
  }
  return out;
}

std::string QueryPrinter::select_list(std::span<const ast::Target> targets,
                                      std::span<const std::string> names) {
  std::string out;
  std::size_t position = 0;
  for (const ast::Target& target : targets) {
    for (const ListItem& output : list_items(*target.expr)) {
      const std::string& written = target.alias.empty() ? output.name : target.alias;
      const std::string& name = names.empty() ? written : names[position];
      if (position++ > 0) out += ',';
      if (!output.text.starts_with('\n')) out += position == 1 ? " " : line(4, "");
      out += output.text;
      if (is_in_expression_ && name == "?column?") continue;
      if (name != output.own_name) out += " AS " + quote_identifier(name);
    }
  }
  return out;
}

std::string QueryPrinter::body(const ast::Values& values, std::span<const std::string> /*names*/) {
  std::vector<std::string> rows;
  rows.reserve(values.rows.size());
  for (const ast::ExprList& row : values.rows) rows.push_back("(" + list(row) + ")");
  return fmt::format(" VALUES {}", fmt::join(rows, ", "));
}

std::string QueryPrinter::body(const ast::SetOperation& operation,
                               std::span<const std::string> names) {
  const auto side = [&](const ast::SelectPtr& select) {
    const auto* inner = std::get_if<ast::SetOperation>(&select->body);
    const bool continues = inner != nullptr && select == operation.left &&
                           inner->kind == operation.kind && inner->all == operation.all;
    const bool is_bare = (inner == nullptr || continues) && !has_clauses_of_its_own(*select);
    const std::string printed = query(*select, names);
    return is_bare ? printed : "(" + printed + ")";
  };
  std::string out = side(operation.left);
  out += line(0, set_operation_keyword(operation.kind));
  if (operation.all) out += " ALL";
  return out + line(0, side(operation.right));
}

std::string QueryPrinter::from_item(const ast::FromItem& from) {
  check_stack_depth();
  return std::visit([this](const auto& node) { return item(node); }, from.node);
}

std::string QueryPrinter::item(const ast::SubqueryRef& reference) {
  return fmt::format("{}{} {}{}", reference.lateral ? "LATERAL " : "", nested(*reference.query),
                     range_name(reference.alias), range_columns(reference.alias));
}

std::string QueryPrinter::item(const ast::FunctionRef& reference) {
  const auto spell_definitions = [&](std::span<const ast::FunctionRef::Column> definitions) {
    std::vector<std::string> columns;
    for (const auto& [name, type] : definitions)
      columns.push_back(quote_identifier(name) + " " + type_name(type));
    return fmt::format("({})", fmt::join(columns, ", "));
  };
  bool needs_rows_from = reference.calls.size() > 1;
  std::vector<std::string> calls;
  for (const ast::ExprPtr& call : reference.calls) {
    // Only the form that looks like a call may stand here.
    const auto* cast = call->as<ast::Cast>();
    calls.push_back(cast == nullptr ? text(*call)
                                    : fmt::format("CAST({} AS {})", text(*cast->operand),
                                                  type_name(cast->type)));
    if (reference.call_definitions.empty() || reference.call_definitions[calls.size() - 1].empty())
      continue;
    calls.back() += " AS " + spell_definitions(reference.call_definitions[calls.size() - 1]);
    needs_rows_from = true;
  }
  std::string out = reference.lateral ? "LATERAL " : "";
  out += needs_rows_from ? fmt::format("ROWS FROM({})", fmt::join(calls, ", ")) : calls.front();
  if (reference.with_ordinality) out += " WITH ORDINALITY";
  out += " " + range_name(reference.alias);
  if (reference.column_definitions.empty()) return out + range_columns(reference.alias);
  return out + spell_definitions(reference.column_definitions);
}

std::string QueryPrinter::item(const ast::Join& join) {
  static constexpr std::array kKeywords{"JOIN ", "LEFT JOIN ", "RIGHT JOIN ", "FULL JOIN "};
  std::string out = from_item(*join.left);
  std::string right = from_item(*join.right);
  if (pretty_ && std::holds_alternative<ast::Join>(join.right->node)) right = "(" + right + ")";
  const std::optional<Spelling> condition = join_condition(join);
  if (!condition && join.kind == ast::Join::Kind::kInner) {
    out += line(5, "CROSS JOIN ") + right;
  } else {
    const std::string on = condition ? condition->within(Precedence::kQuantified, pretty_) : "true";
    out += line(5, kKeywords.at(static_cast<std::size_t>(join.kind))) + right;
    out += pretty_ ? " ON " + on : " ON (" + on + ")";
  }
  return pretty_ ? out : "(" + out + ")";
}

// Here a row is a list of keys, and not a value.
std::string QueryPrinter::grouping_items(const ast::ExprList& items) {
  check_stack_depth();
  std::vector<std::string> printed;
  for (const ast::ExprPtr& key : items) {
    const auto* row = key->as<ast::Row>();
    printed.push_back(row == nullptr ? text(*key) : "(" + grouping_items(row->fields) + ")");
  }
  return fmt::format("{}", fmt::join(printed, ", "));
}

std::string QueryPrinter::trailing_clauses(const ast::Select& select) {
  static constexpr std::array kWaits{"", " SKIP LOCKED", " NOWAIT"};
  std::string out;
  if (!select.order_by.empty()) out += line(2, "ORDER BY ") + sort_items(select.order_by);
  if (select.offset != nullptr) out += line(1, "OFFSET ") + text(*select.offset);
  if (select.limit != nullptr) {
    const std::string count = text(*select.limit);
    out += line(1, select.with_ties ? fmt::format("FETCH FIRST ({}) ROWS WITH TIES", count)
                                    : "LIMIT " + count);
  }
  for (const ast::LockingClause& clause : select.locking) {
    out += line(1, row_lock_keywords(clause.mode));
    for (const ast::QualifiedName& name : clause.tables) {
      out += (&name == clause.tables.data() ? " OF " : ", ") + locked_name(name);
    }
    out += kWaits.at(static_cast<std::size_t>(clause.wait));
  }
  return out;
}

}  // namespace sw
