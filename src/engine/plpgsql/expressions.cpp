// Binding the SQL within a program, and evaluating its expressions.
#include <algorithm>

#include "engine/plpgsql/interpreter.h"
#include "expr/fold.h"
#include "types/builtin_types.h"

namespace sw::plpgsql {

// Lends a program's variables to one piece of SQL, and lists those that it takes.
class VariableNames final : public Variables {
 public:
  VariableNames(const CompiledProgram& code, const VariableStore& store, ScopeId scope,
                std::vector<VariableUse>& uses)
      : code_(code), store_(store), scope_(scope), uses_(uses) {}

  Precedence precedence() const override {
    if (code_.name_conflict_ == NameConflict::kError) return Precedence::kNeither;
    return code_.name_conflict_ == NameConflict::kUseColumn ? Precedence::kColumn
                                                            : Precedence::kVariable;
  }

  bool has(std::span<const std::string> names) const override { return find(names).has_value(); }
  bool lacks_field(std::span<const std::string> names) const override {
    const auto [variable, used] = find(names).value();
    if (used == names.size() || !code_.is_record(variable)) return false;
    const ShapePtr& shape = store_.records[variable].shape;
    return shape == nullptr || !shape->find(names[used]);
  }

  Found use(std::span<const std::string> names) override {
    const auto [variable, used] = find(names).value();
    VariableUse use{variable, code_.types_[variable]};
    Found found{.names_used = used};
    if (code_.is_record(variable)) {
      use.shape = used < names.size() ? shape_of(variable) : store_.records[variable].shape;
      if (used < names.size()) {
        use.field = field_of(*use.shape, variable, names[found.names_used++]);
        use.type = use.shape->fields[*use.field].type;
      } else if (use.shape != nullptr) {
        use.type = {use.shape->type};
        for (const CompositeAttribute& each : use.shape->fields)
          found.fields.push_back({each.name, each.type});
      }
    }
    auto known = std::ranges::find_if(uses_, [&](const VariableUse& other) {
      return other.variable == use.variable && other.field == use.field;
    });
    if (known == uses_.end()) known = uses_.insert(known, use);
    found.value = make_parameter(use.type, static_cast<std::uint32_t>(known - uses_.begin()));
    return found;
  }

  std::vector<std::string> lent_fields(std::span<const std::string> names) override {
    const auto [variable, used] = find(names).value();
    if (used < names.size() || !code_.is_record(variable)) return {};
    const RecordShape& shape = *shape_of(variable);
    std::vector<std::string> fields;
    for (const CompositeAttribute& field : shape.fields) {
      // A name finds only the first field that has it.
      if (shape.find(field.name) != fields.size()) return {};
      fields.push_back(field.name);
    }
    return fields;
  }

  std::vector<const Type*> parameter_types() const override {
    std::vector<const Type*> types;
    types.reserve(uses_.size());
    for (const VariableUse& use : uses_) types.push_back(use.type.type);
    return types;
  }

 private:
  std::optional<Program::Found> find(std::span<const std::string> names) const {
    return code_.program_.find(
        scope_, names, [this](VariableId id) { return has_fields(*code_.types_[id].type); });
  }
  const ShapePtr& shape_of(VariableId record) const {
    return store_.records[record].require_shape(code_.program_.variables[record].name);
  }
  std::size_t field_of(const RecordShape& shape, VariableId record, std::string_view name) const {
    return shape.require(name, code_.program_.variables[record].name);
  }

  const CompiledProgram& code_;
  const VariableStore& store_;
  const ScopeId scope_;
  std::vector<VariableUse>& uses_;
};

namespace {

// A domain's check may call a user's function too.
bool may_call_routines(const Expr& expr) {
  bool found = false;
  walk(expr, [&](const Expr& node) {
    const auto* cast = node.as<CastNode>();
    found |= node.user_function != nullptr || has_fields(*node.type.type) ||
             (cast != nullptr && node.type.domain != nullptr);
  });
  return found;
}

// Whether Interpreter::convert() must do it, a field at a time.
bool converts_by_fields(ColumnType from, ColumnType to) {
  return to.type == record_type() || (has_fields(*to.type) && has_fields(*from.type));
}

}  // namespace

ShapePtr shape_of_rows(const ResultColumns& columns) {
  if (columns == nullptr) return nullptr;
  RecordShape shape{record_type()};
  for (const ResultColumn& column : *columns) shape.fields.push_back({column.name, column.type});
  return std::make_shared<const RecordShape>(std::move(shape));
}

void Interpreter::in_text(const Sql& sql, FunctionRef<void()> work) {
  const auto describe = [&] {
    constexpr std::string_view kNouns[] = {"SQL statement", "SQL expression",
                                           "PL/pgSQL assignment"};
    return fmt::format("{} \"{}\"", kNouns[static_cast<int>(sql.kind)], sql.text);
  };
  CallStack& stack = session_.routines.call_stack();
  stack.under(describe, [&] {
    try {
      work();
    } catch (SqlError& error) {
      // An error that points into the text shows it already.
      if (error.diagnostic().offset >= 0) stack.skip_innermost_line();
      error.within(sql.text, sql.offset_shift);
      throw;
    }
  });
}

std::shared_ptr<BoundSql> Interpreter::bind(const Sql& sql, ColumnType wanted) {
  const auto bound = std::make_shared<BoundSql>();
  bound->wanted = wanted;
  bound->catalog_version = session_.catalog.latest()->version();
  bound->settings_version = session_.settings.version();
  VariableNames names(code_, store_, sql.scope, bound->uses);
  bound->statement = std::make_shared<PreparedStatement>(
      session_, std::make_shared<const std::string>(sql.text), sql.syntax,
      BindOptions{.is_for_cursor = sql.is_for_cursor, .variables = &names, .trigger = trigger_});
  if (bound->statement->is_query())
    bound->shape = shape_of_rows(bound->statement->result_columns(session_));
  bound->reads_records = std::ranges::any_of(
      bound->uses, [this](const VariableUse& use) { return code_.is_record(use.variable); });
  if (sql.kind == Sql::Kind::kStatement) return bound;

  const BoundStatement& query = bound->statement->query()->bound();
  ExprPtr value = sole_expression_of(query);
  if (value == nullptr) return bound;
  // The functions that were inlined are never called, and so not checked when they are.
  check_privileges(session_.catalog, query.privileges);
  bound->type = value->type;
  if (wanted.type != nullptr && !converts_by_fields(value->type, wanted)) {
    value = code_.bind_conversion(value, wanted);
    bound->type = wanted;
  }
  value = rewrite(fold_constants(value, &session_.interrupt), [&](const Expr& node) -> ExprPtr {
    const auto* parameter = node.as<ParameterNode>();
    const VariableId variable = parameter ? bound->uses[parameter->index].variable : 0;
    return parameter && !code_.is_record(variable) ? make_column(node.type, variable) : nullptr;
  });
  bound->may_reenter = may_call_routines(*value);
  bound->is_plain = !bound->reads_records && !bound->may_reenter;
  bound->expression.emplace(value);
  return bound;
}

bool Interpreter::is_current(BoundSql& bound, ColumnType wanted) {
  if (bound.wanted != wanted) return false;
  for (VariableUse& use : bound.reads_records ? std::span(bound.uses) : std::span<VariableUse>()) {
    const ShapePtr& shape = store_.records[use.variable].shape;
    if (shape == use.shape) continue;
    if (shape == nullptr || use.shape == nullptr || *shape != *use.shape) return false;
    use.shape = shape;
  }
  if (!bound.expression) return bound.statement->revalidate(session_);
  if (is_unchanged(bound)) return true;

  const std::uint64_t catalog_version = session_.catalog.latest()->version();
  if (!bound.statement->revalidate(session_)) return false;
  check_privileges(session_.catalog, bound.statement->query()->bound().privileges);
  bound.catalog_version = catalog_version;
  bound.settings_version = session_.settings.version();
  return true;
}

const std::shared_ptr<BoundSql>& Interpreter::binding_of(const Sql& sql, ColumnType wanted) {
  std::shared_ptr<BoundSql>& bound = code_.bound_[sql.number];
  if (bound == nullptr || !is_current(*bound, wanted)) [[unlikely]] {
    in_text(sql, [&] { bound = bind(sql, wanted); });
  }
  return bound;
}

Row Interpreter::parameters_of(const BoundSql& bound) {
  const std::span<Value> values = store_.scratch.allocate_array<Value>(bound.uses.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const VariableUse& use = bound.uses[i];
    const RecordVariable& record = store_.records[use.variable];
    if (use.field) {
      values[i] = record.fields[*use.field];
    } else {
      values[i] = code_.is_record(use.variable) ? record.whole(store_.scratch)
                                                : store_.values[use.variable];
    }
  }
  return values;
}

Interpreter::Typed Interpreter::evaluate(const Sql& sql, ColumnType wanted) {
  const std::shared_ptr<BoundSql>& bound = binding_of(sql, wanted);
  Typed result{.type = bound->type};
  if (!bound->expression) {
    result = evaluate_as_query(sql, std::shared_ptr(bound));
  } else {
    if (bound->reads_records) context_.parameters = parameters_of(*bound);
    if (bound->may_reenter) {
      const std::shared_ptr<BoundSql> kept = bound;
      result.value =
          kept->expression->evaluate(store_.values.row(), context_).copy_to(store_.scratch);
    } else {
      result.value = bound->expression->evaluate(store_.values.row(), context_);
    }
  }
  if (wanted.type == nullptr || result.type == wanted) return result;
  return {convert(result, wanted), wanted};
}

Interpreter::Typed Interpreter::evaluate_as_query(const Sql& sql,
                                                  const std::shared_ptr<BoundSql>& bound) {
  const CompositeAttributes& columns = bound->shape->fields;
  if (columns.size() != 1) {
    throw SqlError(SqlState::kSyntaxError,
                   fmt::format("{} returned {} columns",
                               sql.kind == Sql::Kind::kAssignment ? "assignment source" : "query",
                               columns.size()))
        .context(fmt::format("query: {}", sql.text));
  }
  Typed result{.type = columns.front().type};
  SinkOf keep([&](Row row) { result.value = row.front().copy_to(store_.scratch); });
  std::uint64_t count = 0;
  in_text(sql, [&] { count = inner_.run(bound->statement, parameters_of(*bound), keep, 2); });
  if (count <= 1) return result;
  throw SqlError(SqlState::kCardinalityViolation, "query returned more than one row")
      .context(fmt::format("query: {}", sql.text));
}

bool Interpreter::holds(const Sql& condition) {
  static const ColumnType kBoolean{bool_type()};
  return evaluate_as(condition, kBoolean).is_true();
}

std::optional<std::string> Interpreter::evaluate_text(const Sql& sql) {
  const auto [value, type] = evaluate(sql);
  if (value.is_null()) return std::nullopt;
  return to_text(*type.type, value, context_.format);
}

}  // namespace sw::plpgsql
