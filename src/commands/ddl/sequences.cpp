#include "commands/ddl/sequences.h"

#include <map>

#include "catalog/sequence_store.h"
#include "catalog/stored_expression.h"
#include "commands/ddl/naming.h"
#include "commands/options.h"
#include "commands/statements.h"
#include "expr/cast.h"
#include "expr/function_registry.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

// Keeps nextval() out, but not a query that reads the sequence.
constexpr LockMode kSequenceChangeLock = LockMode::kShareRowExclusive;

class SequenceClauses {
 public:
  explicit SequenceClauses(const ast::OptionList& options) {
    refuse_repeated_options(options);
    for (const ast::Option& option : options) by_name_.emplace(option.name, &option);
  }

  const ast::Option* find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }
  // Nullopt also for NO MAXVALUE and a bare RESTART.
  std::optional<std::int64_t> number(std::string_view name) const {
    const ast::Option* option = find(name);
    if (option == nullptr || !option->value) return std::nullopt;
    Arena arena;
    return int8_type()->parse_text(*option->value, {}, arena).as_int();
  }

 private:
  std::map<std::string_view, const ast::Option*> by_name_;
};

SqlError bad_sequence(std::string message) {
  return {SqlState::kInvalidParameterValue, std::move(message)};
}

// Zero for a type that a sequence cannot have.
std::int64_t largest_value_of(const Type* type) {
  if (type == int2_type()) return INT16_MAX;
  if (type == int4_type()) return INT32_MAX;
  return type == int8_type() ? INT64_MAX : 0;
}

void check_within_bounds(std::string_view what, std::int64_t value,
                         const SequenceOptions& options) {
  if (value < options.min) {
    throw bad_sequence(
        fmt::format("{} value ({}) cannot be less than MINVALUE ({})", what, value, options.min));
  }
  if (value > options.max) {
    throw bad_sequence(fmt::format("{} value ({}) cannot be greater than MAXVALUE ({})", what,
                                   value, options.max));
  }
}

void check_sequence_options(const SequenceOptions& options) {
  const std::int64_t largest = largest_value_of(options.type);
  const auto check_fits = [&](std::string_view what, std::int64_t value) {
    if (value <= largest && value >= -largest - 1) return;
    throw bad_sequence(fmt::format("{} ({}) is out of range for sequence data type {}", what, value,
                                   options.type->display_name()));
  };
  if (options.increment == 0) throw bad_sequence("INCREMENT must not be zero");
  check_fits("MAXVALUE", options.max);
  check_fits("MINVALUE", options.min);
  if (options.min >= options.max) {
    throw bad_sequence(
        fmt::format("MINVALUE ({}) must be less than MAXVALUE ({})", options.min, options.max));
  }
  check_within_bounds("START", options.start, options);
  if (options.cache <= 0) {
    throw bad_sequence(fmt::format("CACHE ({}) must be greater than zero", options.cache));
  }
}

// `options` has no type yet if the sequence is new. `type` may be null.
void apply_clauses(SequenceOptions& options, const SequenceClauses& clauses, const Type* type) {
  const bool is_new = options.type == nullptr;
  if (const ast::Option* as = clauses.find("as")) type = find_builtin_type(as->as_string());
  if (type == nullptr && clauses.find("as") == nullptr) type = is_new ? int8_type() : options.type;
  const std::int64_t largest = largest_value_of(type);
  if (largest == 0) throw bad_sequence("sequence type must be smallint, integer, or bigint");

  // Bounds that were those of the old type become those of the new one.
  if (!is_new && options.max == largest_value_of(options.type)) options.max = largest;
  if (!is_new && options.min == -largest_value_of(options.type) - 1) options.min = -largest - 1;
  options.type = type;

  options.increment = clauses.number("increment").value_or(options.increment);
  const bool ascends = options.increment > 0;
  if (is_new || clauses.find("maxvalue") != nullptr) {
    options.max = clauses.number("maxvalue").value_or(ascends ? largest : -1);
  }
  if (is_new || clauses.find("minvalue") != nullptr) {
    options.min = clauses.number("minvalue").value_or(ascends ? 1 : -largest - 1);
  }
  if (is_new) options.start = ascends ? options.min : options.max;
  options.start = clauses.number("start").value_or(options.start);
  options.cache = clauses.number("cache").value_or(options.cache);
  if (const ast::Option* cycle = clauses.find("cycle")) options.cycle = cycle->as_bool();
  check_sequence_options(options);
}

void apply_owned_by(Command& command, SequenceEntry& sequence, const ast::Option* owned_by) {
  if (owned_by == nullptr) return;
  const TablePtr owner = command.get<TableEntry>(sequence.owning_table);
  if (owner != nullptr &&
      owner->columns[sequence.owning_column].identity != Column::Identity::kNone) {
    throw SqlError(SqlState::kFeatureNotSupported, "cannot change ownership of identity sequence");
  }
  const ast::NameList& names = owned_by->list;
  if (names == ast::NameList{"none"}) {
    sequence.owning_table = kNoOid;
    return;
  }
  if (names.size() < 2 || names.size() > 3) {
    throw SqlError(SqlState::kSyntaxError, "invalid OWNED BY option")
        .hint("Specify OWNED BY table.column or OWNED BY NONE.");
  }
  const ast::QualifiedName table_name{.schema = names.size() == 3 ? names[0] : "",
                                      .name = names[names.size() - 2]};
  const TablePtr table = command.open_table(table_name, LockMode::kAccessShare);
  if (table->owner != sequence.owner) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   "sequence must have same owner as table it is linked to");
  }
  if (table->parent != sequence.parent) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   "sequence must be in same schema as table it is linked to");
  }
  sequence.owning_table = table->oid;
  sequence.owning_column = require_column(*table, names.back());
}

// Gives the sequence a new counter, at `position` unless the clauses restart it.
void put_sequence(Command& command, SequenceEntry sequence, const SequenceClauses& clauses,
                  SequencePosition position) {
  if (clauses.find("restart") != nullptr) {
    position = {clauses.number("restart").value_or(sequence.options.start), false};
  }
  check_within_bounds("RESTART", position.value, sequence.options);
  sequence.counter = command.allocate_oid();
  command.sequences().create(command.txn(), sequence.counter, position);
  command.catalog().put(std::make_shared<SequenceEntry>(std::move(sequence)));
}

void create_placed_sequence(Command& command, SequenceEntry sequence,
                            const SequenceClauses& clauses, const Type* type) {
  sequence.columns = {{.name = "last_value", .type = {int8_type()}, .not_null = true},
                      {.name = "log_cnt", .type = {int8_type()}, .not_null = true},
                      {.name = "is_called", .type = {bool_type()}, .not_null = true}};
  apply_clauses(sequence.options, clauses, type);
  const SequencePosition start{sequence.options.start, false};
  put_sequence(command, std::move(sequence), clauses, start);
}

}  // namespace

ExprPtr make_next_value(Command& command, Oid sequence, ColumnType type) {
  const Type* const parameters[] = {regclass_type()};
  const Function* nextval = command.binding().functions.find("nextval", parameters);
  ExprPtr name = make_constant({regclass_type()}, Value::from_int(sequence));
  return make_cast(make_call(*nextval, {std::move(name)}), type, false);
}

ExprPtr create_column_sequence(Command& command, const TableEntry& table, const Column& column,
                               ColumnNo number, const ast::OptionList& options) {
  if (largest_value_of(column.type.type) == 0) {
    throw bad_sequence("identity column type must be smallint, integer, or bigint");
  }
  const SequenceClauses clauses(options);
  if (clauses.find("as") != nullptr) {
    throw SqlError(SqlState::kSyntaxError, "conflicting or redundant options");
  }
  if (clauses.find("owned_by") != nullptr) throw unsupported("OWNED BY on an identity column");
  const ast::Option* given_name = clauses.find("sequence_name");
  if (given_name != nullptr && given_name->list.size() > 1 &&
      given_name->list.end()[-2] != command.latest()->schema_name_of(table)) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   "sequence must be in same schema as table it is linked to");
  }

  SequenceEntry sequence;
  place_beside(command, sequence, table,
               given_name != nullptr ? given_name->list.back()
                                     : choose_relation_name(command, table, {column.name}, "seq"));
  sequence.owning_table = table.oid;
  sequence.owning_column = number;
  const Oid oid = sequence.oid;
  create_placed_sequence(command, std::move(sequence), clauses, column.type.type);
  return make_next_value(command, oid, column.type);
}

void alter_sequence(Command& command, Oid oid, const ast::OptionList& options, const Type* type) {
  const SequencePtr old =
      entry_cast<SequenceEntry>(command.catalog().lock_relation(oid, kSequenceChangeLock));
  if (old == nullptr) return;
  const SequenceClauses clauses(options);
  SequenceEntry sequence = *old;
  apply_clauses(sequence.options, clauses, type);
  apply_owned_by(command, sequence, clauses.find("owned_by"));
  const SequencePosition position = command.sequences().position(old->counter).value();
  put_sequence(command, std::move(sequence), clauses, position);
  command.sequences().drop(command.txn(), old->counter);
}

std::vector<SequencePtr> sequences_owned_by(Command& command, Oid table) {
  std::vector<SequencePtr> sequences;
  for (const ObjectPtr& dependent : command.latest()->dependents_of(table)) {
    if (SequencePtr sequence = entry_cast<SequenceEntry>(dependent)) {
      sequences.push_back(std::move(sequence));
    }
  }
  return sequences;
}

SequencePtr identity_sequence_of(Command& command, const Column& column) {
  return command.get<SequenceEntry>(relations_named_by(column.default_value).front());
}

std::string execute(const ast::CreateSequence& statement, Command& command) {
  SequenceEntry sequence;
  if (place_relation(command, sequence, statement.name, lifespan_of(statement.persistence),
                     statement.if_not_exists)) {
    const SequenceClauses clauses(statement.options);
    apply_owned_by(command, sequence, clauses.find("owned_by"));
    create_placed_sequence(command, std::move(sequence), clauses, nullptr);
  }
  return "CREATE SEQUENCE";
}

std::string execute(const ast::AlterSequence& statement, Command& command) {
  const RelationPtr relation =
      command.open_relation(statement.name, kSequenceChangeLock, statement.if_exists);
  if (relation != nullptr) {
    if (relation->kind != ObjectKind::kSequence) throw wrong_kind(*relation, ObjectKind::kSequence);
    alter_sequence(command, relation->oid, statement.options);
  }
  return "ALTER SEQUENCE";
}

}  // namespace sw
