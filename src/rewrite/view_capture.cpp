#include "rewrite/view_capture.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "base/stack_depth.h"
#include "binder/expr/name_lookup.h"
#include "binder/query/query_draft.h"
#include "binder/rewriter.h"
#include "binder/view/outline_names.h"
#include "binder/view/resolutions.h"
#include "expr/function.h"
#include "parser/parser.h"
#include "rewrite/distinct_names.h"
#include "rewrite/named_routines.h"
#include "rewrite/query_printer.h"
#include "rewrite/view_expansion.h"
#include "rewrite/view_shape.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/format_settings.h"
#include "types/quoting.h"

namespace sw {
namespace {

// The position of `item` in `list`, which it joins if it is new.
template <typename Item, typename Equal>
std::size_t position_in(std::vector<Item>& list, const Item& item, Equal are_alike) {
  const auto found =
      std::ranges::find_if(list, [&](const Item& other) { return are_alike(other, item); });
  if (found != list.end()) return static_cast<std::size_t>(found - list.begin());
  list.push_back(item);
  return list.size() - 1;
}

// Whether the text gives each of these dates and times, whatever the settings and the day.
bool always_reads_as(std::string_view text, const std::vector<ExprPtr>& readings) try {
  constexpr std::int64_t kAnotherDayUs = 1;
  Arena arena;
  for (const FormatSettings& settings :
       {FormatSettings(), FormatSettings{.time_zone = "UTC+5", .date_order = DateOrder::kDayFirst},
        FormatSettings{.date_order = DateOrder::kYearFirst}}) {
    const FormatContext elsewhere{.settings = &settings, .transaction_start_us = &kAnotherDayUs};
    for (const ExprPtr& reading : readings) {
      const Value read = reading->type.type->parse_text(text, elsewhere, arena);
      if (read.as_int() != reading->as<ConstantNode>()->value.get().as_int()) return false;
    }
  }
  return true;
} catch (const SqlError& error) {
  if (error.state() != SqlState::kDatetimeFieldOverflow &&
      error.state() != SqlState::kInvalidDatetimeFormat) {
    throw;
  }
  return false;
}

// A literal as it was written, or else as one of its readings prints, with 'today' resolved and the
// zone's offset written out. Nullopt unless it is a date or a timestamp that one of those fixes.
std::optional<std::string> fixed_text_of(const std::string& written,
                                         const std::vector<ExprPtr>& readings,
                                         const FormatContext& format) {
  const FormatSettings in_iso_style{.time_zone = format.settings_or_defaults().time_zone};
  std::vector<std::string> candidates{written};
  for (const ExprPtr& reading : readings) {
    const Type& type = *reading->type.type;
    if (type.category() != TypeCategory::kDateTime) return std::nullopt;
    candidates.push_back(to_text(type, reading->as<ConstantNode>()->value.get(), {&in_iso_style}));
  }
  for (const std::string& text : candidates) {
    if (always_reads_as(text, readings)) return text;
  }
  return std::nullopt;
}

// Writes the outline that view_entry.h describes, and fills the lists that it refers to.
class OutlineWriter final : public QueryPrinter {
 public:
  OutlineWriter(const Resolutions& resolved, const FormatContext& format)
      : QueryPrinter(/*pretty=*/false), resolved_(resolved), format_(format) {}

  ViewQuery write(const ast::Select& select) && {
    implicit_casts_ = resolved_.row_types;
    view_.outline = query(select);
    for (const auto& [offset, chosen] : resolved_.routines) {
      for (const Function* routine : chosen) place_in_outline(*routine, view_.routines);
    }
    for (const ViewField& attribute : resolved_.kept_attributes) field_at(attribute);
    view_.keys.assign(resolved_.keys.begin(), resolved_.keys.end());
    return std::move(view_);
  }

 private:
  Spelling spell(const ast::Expr& expr) override {
    const Spelling plain = spell_uncast(expr);
    const auto cast = implicit_casts_.find(&expr);
    return cast == implicit_casts_.end() ? plain : cast_form(plain, cast->second);
  }

  Spelling spell_uncast(const ast::Expr& expr) {
    if (const auto output = resolved_.outputs.find(&expr); output != resolved_.outputs.end()) {
      const auto* column = output->second.value->as<ColumnNode>();
      if (column != nullptr && resolved_.places.contains(column->id))
        return {column_at(column->id)};
      return {std::to_string(output->second.position + 1)};
    }
    if (const auto first = resolved_.repeats.find(&expr); first != resolved_.repeats.end()) {
      return form_with_routines(*first->second);
    }
    if (const auto read = resolved_.literals.find(&expr); read != resolved_.literals.end()) {
      return literal(expr, read->second);
    }
    const ExprPtr value = value_of(expr);
    if (value == nullptr) return form_with_routines(expr);
    if (is_parameter(expr, *value)) return parameter(value);
    if (expr.as<ast::ColumnRef>() != nullptr) return reference(expr, value, /*is_listed=*/false);
    if (const auto* cast = expr.as<ast::Cast>()) implicit_casts_.erase(cast->operand.get());
    if (const auto* op = expr.as<ast::Operator>()) {
      note_casts(op->left ? ast::ExprList{op->left, op->right} : ast::ExprList{op->right}, *value);
    } else if (const auto* call = expr.as<ast::FunctionCall>()) {
      if (is_cast_by_name(*call, *value)) return cast_form(spell(*call->arguments[0]), value->type);
      // A default or a gathered array may stand where an argument does.
      if (!call->variadic && value->user_function == nullptr) note_casts(call->arguments, *value);
    }
    return form_with_routines(expr);
  }

  Spelling form_with_routines(const ast::Expr& expr) {
    const auto chosen = resolved_.routines.find(expr.offset);
    if (chosen == resolved_.routines.end()) return form_of(expr);
    const std::optional<ast::Expr> named =
        with_named_routines(expr, chosen->second, view_.routines);
    return form_of(named ? *named : expr);
  }

  // USING has no offset, so its operator is told by the types that it compares.
  std::string equality_of(const Expr& left, const Expr& right) {
    const auto chosen = resolved_.routines.find(-1);
    if (chosen == resolved_.routines.end()) return "=";
    for (const Function* routine : chosen->second) {
      if (routine->name != "=" ||
          routine->parameters != std::vector{left.type.type, right.type.type})
        continue;
      return routine_name(place_in_outline(*routine, view_.routines), /*is_operator=*/true);
    }
    return "=";
  }

  ExprPtr value_of(const ast::Expr& expr) const {
    const auto found = resolved_.values.find(&expr);
    return found == resolved_.values.end() ? nullptr : found->second;
  }

  // In the body of a routine.
  static bool is_parameter(const ast::Expr& expr, const Expr& value) {
    return value.as<ParameterNode>() && (expr.as<ast::ColumnRef>() || expr.as<ast::Parameter>());
  }

  Spelling parameter(const ExprPtr& value) {
    const auto are_alike = [](const ExprPtr& left, const ExprPtr& right) {
      return are_equal(*left, *right);
    };
    return {fmt::format("${}", position_in(view_.constants, value, are_alike) + 1)};
  }

  // As in date(created).
  static bool is_cast_by_name(const ast::FunctionCall& call, const Expr& value) {
    const auto* node = value.as<CallNode>();
    return call.arguments.size() == 1 && call.name.name == value.type.type->name() &&
           (node == nullptr || node->syntax != CallNode::Syntax::kFunction);
  }

  // With these written out, the arguments match one overload exactly, whatever others there may be.
  void note_casts(const ast::ExprList& arguments, const Expr& call) {
    const auto is_named = [](const ast::ExprPtr& each) { return each->as<ast::NamedArgument>(); };
    if (call.as<CallNode>() == nullptr || call.args.size() != arguments.size() ||
        std::ranges::any_of(arguments, is_named)) {
      return;
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const ExprPtr given = value_of(*arguments[i]);
      const Type* wanted = call.args[i]->type.type;
      if (wanted == record_type()) continue;
      if (given != nullptr && !is_unknown(*given->type.type) && given->type.type != wanted) {
        implicit_casts_[arguments[i].get()] = {wanted};
      }
    }
  }

  Spelling cast_form(const Spelling& operand, ColumnType type) {
    return spell_cast(operand, type_at(type), /*pretty=*/false);
  }

  Spelling literal(const ast::Expr& expr, const std::vector<ExprPtr>& readings) {
    if (readings.size() == 1) {
      const auto [known, is_new] = constants_.try_emplace(&expr, view_.constants.size() + 1);
      if (is_new) view_.constants.push_back(readings.front());
      return {fmt::format("${}", known->second)};
    }
    // Each comparison of a BETWEEN or an IN reads it by itself, so it has to stay text.
    const auto is_fixed = [](const ExprPtr& each) {
      return !each->type.type->text_depends_on_session();
    };
    if (std::ranges::all_of(readings, is_fixed)) return form_of(expr);
    if (const std::optional<std::string> text =
            fixed_text_of(expr.as<ast::Literal>()->text, readings, format_))
      return {quote_literal(*text)};
    throw unsupported("a view that reads one literal as values of these several types")
        .hint("Cast the literal.")
        .at(expr.offset);
  }

  // In a list `t.*` would stand for the columns.
  Spelling reference(const ast::Expr& expr, const ExprPtr& value, bool is_listed) {
    const auto whole = resolved_.whole_rows.find(value);
    if (whole == resolved_.whole_rows.end()) {
      // The ORDER BY of a VALUES list reads columns that have no range.
      const auto* column = value->as<ColumnNode>();
      if (column != nullptr && !resolved_.places.contains(column->id)) return form_of(expr);
      return column_value(*value);
    }
    view_.ranges[range_at(*whole->second)].is_read_whole = true;
    const std::string name = range_name(*whole->second);
    const Resolutions::Range& range = resolved_.ranges.at(whole->second);
    if (range.values.empty()) return {is_listed ? name : name + ".*"};

    // A join keeps no alias, so a subquery gives its columns one.
    std::vector<std::string> columns;
    for (std::size_t i = 0; i < range.values.size(); ++i) {
      columns.push_back(fmt::format("{} AS {}", column_value(*range.values[i]).text,
                                    quote_identifier(range.stored.columns[i])));
    }
    return {fmt::format("(SELECT {0} FROM (SELECT {1}) {0})", name, fmt::join(columns, ", "))};
  }

  // A column, or what USING has made of two.
  Spelling column_value(const Expr& value) {
    check_stack_depth();
    if (const auto* column = value.as<ColumnNode>()) return {column_at(column->id)};
    const Spelling first = column_value(*value.args.front());
    if (value.as<CoalesceNode>() == nullptr) return cast_form(first, value.type);
    return {fmt::format("COALESCE({}, {})", first.text, column_value(*value.args[1]).text)};
  }

  std::string column_at(ColumnId id) {
    const auto& [alias, column] = resolved_.places.at(id);
    ViewRange& range = view_.ranges[range_at(*alias)];
    if (const std::optional<std::size_t> number = outline_position(column);
        number && range.relation != kNoOid) {
      position_in(range.used_columns, static_cast<ColumnNo>(*number), std::equal_to());
    }
    return quote_identifier(range.name) + "." + quote_identifier(column);
  }

  std::vector<ListItem> list_items(const ast::Expr& expr) override {
    const auto star = resolved_.stars.find(&expr);
    if (star == resolved_.stars.end()) {
      ExprPtr value = expr.as<ast::ColumnRef>() == nullptr ? nullptr : value_of(expr);
      if (value != nullptr && is_parameter(expr, *value)) value = nullptr;
      return {{.text = value ? reference(expr, value, /*is_listed=*/true).text : text(expr),
               .name = column_name_of(expr)}};
    }
    std::vector<ListItem> items;
    const auto* record = expr.as<ast::Indirection>();
    for (const auto& [field, value] : star->second) {
      ListItem& item = items.emplace_back(ListItem{.name = field.name});
      if (record == nullptr) {
        item.text = column_value(*value).text;
      } else {
        const auto steps = std::span(record->steps).first(record->steps.size() - 1);
        item.text = steps_after(*record->operand, steps) + "." + field_at(field);
      }
    }
    return items;
  }

  std::string type_name(const ast::TypeName& name) override {
    const auto found = resolved_.types.find(&name);
    // Only the NULL::record of json_populate_record() is never looked up.
    return found == resolved_.types.end() ? name.name.name : type_at(found->second);
  }

  std::string type_at(ColumnType type) {
    return fmt::format("type.\"{}\"", position_in(view_.types, type, std::equal_to()));
  }

  std::string field_name(const ast::FieldSelection& field) override {
    return field_at(resolved_.fields.at(&field));
  }

  std::string field_at(const ViewField& field) {
    const auto are_alike = [](const ViewField& left, const ViewField& right) {
      return left.name == right.name && left.relation == right.relation;
    };
    return fmt::format("\"{}\"", position_in(view_.fields, field, are_alike));
  }

  std::string table(const ast::TableRef& reference) override {
    const std::size_t position = range_at(reference.alias);
    const std::string name = range_name(reference.alias);
    if (view_.ranges[position].relation != kNoOid) {
      return fmt::format("relation.\"{}\" {}", position, name);
    }
    return quote_identifier(reference.name.name) + " " + name + range_columns(reference.alias);
  }

  std::string range_name(const ast::Alias& alias) override {
    return quote_identifier(view_.ranges[range_at(alias)].name);
  }

  std::string range_columns(const ast::Alias& alias) override {
    const ViewRange& range = view_.ranges[range_at(alias)];
    return range.lists_columns ? name_list_text(range.columns) : "";
  }

  std::optional<Spelling> join_condition(const ast::Join& join) override {
    if (join.on != nullptr) return spell(*join.on);
    const auto merged = resolved_.merges.find(&join);
    if (merged == resolved_.merges.end()) return std::nullopt;
    std::vector<std::string> terms;
    for (const auto& [name, pair] : merged->second) {
      const std::string left = column_value(*pair.first).text;
      terms.push_back(fmt::format("{} {} {}", left, equality_of(*pair.first, *pair.second),
                                  column_value(*pair.second).text));
    }
    return Spelling{fmt::format("{}", fmt::join(terms, " AND ")), Precedence::kAnd};
  }

  std::string locked_name(const ast::QualifiedName& name) override {
    return range_name(*resolved_.locked_ranges.at(&name));
  }

  // A bare name must find the range, so it may not be one that a column has in the outline.
  std::size_t range_at(const ast::Alias& alias) {
    const auto [known, is_new] = ranges_.try_emplace(&alias, view_.ranges.size());
    if (!is_new) return known->second;
    ViewRange& range = view_.ranges.emplace_back(resolved_.ranges.at(&alias).stored);
    range.name = names_.take(range.name, [](const std::string& name) {
      return outline_position(name) || system_column_type(name) != nullptr;
    });
    return known->second;
  }

  const Resolutions& resolved_;
  const FormatContext format_;
  ViewQuery view_;
  DistinctNames names_;
  std::unordered_map<const ast::Alias*, std::size_t> ranges_;
  std::unordered_map<const ast::Expr*, std::size_t> constants_;
  std::unordered_map<const ast::Expr*, ColumnType> implicit_casts_;
};

// Better to refuse a view than to store one that cannot be read, or is read as something else.
void check_outline(const CapturedQuery& captured, const BindContext& context) {
  ViewEntry view;
  view.query = captured.query;
  StatementState statement(context, {});
  const QueryDraft draft = context.rewriter.expand(view, std::nullopt, statement).draft;
  if (!std::ranges::equal(describe_outputs(draft, statement), captured.columns, {},
                          &ResultColumn::type, &ResultColumn::type)) {
    throw unsupported("this query in a view");
  }
}

CapturedQuery capture(const ast::Select& select, const FormerViewText* former,
                      const BindContext& context, Variables* parameters = nullptr) {
  for (const ast::CommonTable& table : select.with.tables) {
    if (table.query->as<ast::Select>() != nullptr) continue;
    throw SqlError(SqlState::kFeatureNotSupported,
                   "views must not contain data-modifying statements in WITH");
  }
  Resolutions resolved;
  StatementState statement(context, {.variables = parameters});
  statement.resolutions = &resolved;
  statement.former_view = former;
  statement.literals.observe([&](const ast::Expr& source, const ExprPtr& constant) {
    resolved.note_literal(source, constant);
  });
  QueryDraft draft = draft_query(select, statement, nullptr);
  finish_query(draft, statement);

  CapturedQuery captured{OutlineWriter(resolved, context.format).write(select),
                         describe_outputs(draft, statement)};
  check_outline(captured, context);
  captured.query.writing = find_view_writing(captured.query, *draft.query);
  return captured;
}

}  // namespace

CapturedQuery capture_view_query(const ast::Select& select, const BindContext& context,
                                 Variables* parameters) {
  return capture(select, nullptr, context, parameters);
}

CapturedQuery capture_view_query(const FormerViewText& former, const BindContext& context) {
  return capture(*parse_view_query(former.text)->as<ast::Select>(), &former, context);
}

}  // namespace sw
