// ALTER TABLE. Its actions run in PostgreSQL's passes, whatever the order in which they were
// written, under the strongest lock that any of them needs. The rows are converted and validated
// last.
#include <algorithm>

#include "commands/access/ownership.h"
#include "commands/access/roles.h"
#include "commands/ddl/alter_column.h"
#include "commands/ddl/alter_column_type.h"
#include "commands/ddl/constraints.h"
#include "commands/ddl/drop_plan.h"
#include "commands/ddl/foreign_keys.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/row_validation.h"
#include "commands/ddl/sequences.h"
#include "commands/ddl/storage_options.h"
#include "commands/ddl/table_storage.h"
#include "commands/ddl/triggers.h"
#include "commands/ddl/tuning.h"
#include "commands/ddl/views.h"
#include "commands/statements.h"

namespace sw {

static void alter(Command& command, const TableEntry& table,
                  const ast::alter::AddConstraint& action) {
  add_constraint(command, table.oid, action.constraint);
}

static void alter(Command& command, const TableEntry& table,
                  const ast::alter::DropConstraint& action) {
  if (!has_constraint(command, table, action.name)) {
    const SqlError error = missing_constraint(table, action.name);
    if (!action.if_exists) throw SqlError(error);
    command.notice(fmt::format("{}, skipping", error.what()));
    return;
  }
  if (const TriggerPtr trigger =
          find_constraint_trigger(*command.latest(), table.oid, action.name)) {
    throw SqlError(SqlState::kDependentObjectsStillExist,
                   fmt::format("cannot drop constraint {} on {} because {} requires it",
                               action.name, command.describe(table), command.describe(*trigger)))
        .hint(fmt::format("You can drop {} instead.", command.describe(*trigger)));
  }
  DropPlan plan(command);
  if (const IndexPtr index = find_key_constraint(command, table, action.name))
    plan.add({index->oid});
  const auto add_if_named = [&](const auto& constraint) {
    if (constraint.name != action.name) return;
    plan.add({table.oid, ObjectAddress::Part::kConstraint, constraint.oid});
  };
  std::ranges::for_each(table.checks, add_if_named);
  std::ranges::for_each(table.foreign_keys, add_if_named);
  plan.execute(action.cascade,
               fmt::format("constraint {} on {}", action.name, command.describe(table)));
}

// Writers have enforced the constraint since it was added, so they need not be kept out.
static void alter(Command& command, const TableEntry& table,
                  const ast::alter::ValidateConstraint& action) {
  if (!has_constraint(command, table, action.name)) throw missing_constraint(table, action.name);
  if (find_key_constraint(command, table, action.name) != nullptr ||
      find_constraint_trigger(*command.latest(), table.oid, action.name) != nullptr) {
    throw SqlError(
        SqlState::kWrongObjectType,
        fmt::format("constraint \"{}\" of relation \"{}\" is not a foreign key or check constraint",
                    action.name, table.name));
  }
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
    for (CheckConstraint& check : entry.checks) {
      if (check.name == action.name) check.is_validated = true;
    }
    for (ForeignKey& key : entry.foreign_keys) {
      if (key.name == action.name) key.is_validated = true;
    }
  });
}

static void alter(Command& command, const TableEntry& table,
                  const ast::alter::AlterConstraint& action) {
  if (!has_constraint(command, table, action.name)) throw missing_constraint(table, action.name);
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
    const auto key = std::ranges::find(entry.foreign_keys, action.name, &ForeignKey::name);
    if (key == entry.foreign_keys.end()) {
      throw SqlError(
          SqlState::kWrongObjectType,
          fmt::format("constraint \"{}\" of relation \"{}\" is not a foreign key constraint",
                      action.name, table.name));
    }
    key->is_deferrable = action.deferrable;
    key->is_initially_deferred = action.initially_deferred;
  });
}

static void alter(Command& command, const TableEntry& table, const ast::alter::SetOptions& action) {
  const CatalogSnapshotPtr before = command.latest();
  command.update<TableEntry>(
      table.oid, [&](TableEntry& entry) { apply_options(entry, action.options, action.reset); });
  reconfigure_table(command, table.oid, before);
}

static void check_keys_allow(Command& command, const TableEntry& table, Lifespan lifespan) {
  const auto refuse_if = [&](const TableEntry& other, Lifespan forbidden, std::string_view why) {
    if (other.oid == table.oid || other.lifespan != forbidden) return;
    throw SqlError(SqlState::kInvalidTableDefinition,
                   fmt::format("could not change table \"{}\" to {} table \"{}\"", table.name, why,
                               other.name));
  };
  if (lifespan == Lifespan::kPermanent) {
    for (const ForeignKey& key : table.foreign_keys) {
      refuse_if(*command.get<TableEntry>(key.referenced_table), Lifespan::kUnlogged,
                "logged because it references unlogged");
    }
    return;
  }
  for (const ReferencingKey& key : command.latest()->keys_referencing(table.oid)) {
    refuse_if(*key.table, Lifespan::kPermanent, "unlogged because it is referenced by logged");
  }
}

static void alter(Command& command, const Relation& relation, const ast::alter::SetOwner& action) {
  change_owner(command, relation, *require_role(command, action.owner));
}

namespace {

LockMode lock_for_action(const ast::alter::Action& action) {
  if (const auto* add = std::get_if<ast::alter::AddConstraint>(&action)) {
    return lock_needed_to_add(add->constraint);
  }
  if (std::holds_alternative<ast::alter::SwitchTriggers>(action)) return kTriggerChangeLock;
  if (const auto* tuning = std::get_if<ast::alter::Tune>(&action)) return lock_needed_for(*tuning);
  const bool spares_writers = std::holds_alternative<ast::alter::ValidateConstraint>(action) ||
                              std::holds_alternative<ast::alter::SetStatistics>(action) ||
                              std::holds_alternative<ast::alter::SetOptions>(action);
  return spares_writers ? LockMode::kShareUpdateExclusive : LockMode::kAccessExclusive;
}

// Within a pass, actions keep their order.
enum class AlterPass {
  kDrop,
  // These decide what the rows look like, and share one rewrite.
  kReshape,
  kNotNull,
  kKeyFromIndex,
  kIndex,
  kDefault,
  kOtherConstraint,
  kRest,
};

AlterPass pass_of_constraint(const ast::Constraint& constraint) {
  if (const auto* key = std::get_if<ast::KeyConstraint>(&constraint.node)) {
    return key->existing_index.empty() ? AlterPass::kIndex : AlterPass::kKeyFromIndex;
  }
  const bool has_index = std::holds_alternative<ast::ExclusionConstraint>(constraint.node);
  return has_index ? AlterPass::kIndex : AlterPass::kOtherConstraint;
}

template <typename... Kinds>
bool is_action(const ast::alter::Action& action) {
  return (std::holds_alternative<Kinds>(action) || ...);
}

AlterPass pass_of_action(const ast::alter::Action& action) {
  using namespace ast::alter;
  if (is_action<DropColumn, DropConstraint, DropIdentity, DropExpression>(action)) {
    return AlterPass::kDrop;
  }
  if (is_action<SetType, AddColumn, SetPersistence>(action)) return AlterPass::kReshape;
  if (const auto* set = std::get_if<SetNotNull>(&action)) {
    return set->not_null ? AlterPass::kNotNull : AlterPass::kDrop;
  }
  if (const auto* set = std::get_if<SetDefault>(&action)) {
    return set->value != nullptr ? AlterPass::kDefault : AlterPass::kDrop;
  }
  if (const auto* add = std::get_if<AddConstraint>(&action)) {
    return pass_of_constraint(add->constraint);
  }
  return is_action<AddIdentity>(action) ? AlterPass::kDefault : AlterPass::kRest;
}

class TableAlteration {
 public:
  TableAlteration(Command& command, const TablePtr& table, const ast::AlterTable& statement)
      : command_(command),
        original_(table),
        actions_(statement.actions),
        types_(command, table),
        lifespan_(table->lifespan) {}

  void run() {
    for_each<ast::alter::SetType>([&](const auto& action) { types_.prepare(action); });
    for_each<ast::alter::SetPersistence>([&](const auto& action) { choose_lifespan(action); });
    run_pass(AlterPass::kDrop);
    types_.apply(rewrite_);
    for_each<ast::alter::AddColumn>([&](const auto& action) { add(action); });
    change_lifespan();
    // The new constraints are defined on an empty table, since the rows have the old shape yet.
    if (rewrite_.is_needed) set_rows_aside(command_, original_->oid);
    for (const AlterPass pass :
         {AlterPass::kNotNull, AlterPass::kKeyFromIndex, AlterPass::kIndex, AlterPass::kDefault,
          AlterPass::kOtherConstraint, AlterPass::kRest}) {
      run_pass(pass);
    }
    convert_and_validate_rows();
  }

 private:
  TablePtr table() const { return command_.get<TableEntry>(original_->oid); }

  template <typename Kind>
  void for_each(FunctionRef<void(const Kind&)> visit) const {
    for (const ast::alter::Action& action : actions_) {
      if (const auto* node = std::get_if<Kind>(&action)) visit(*node);
    }
  }

  void run_pass(AlterPass pass) const {
    for (const ast::Constraint& constraint : column_constraints_) {
      if (pass_of_constraint(constraint) == pass) {
        add_constraint(command_, original_->oid, constraint);
      }
    }
    const auto run_action = [this](const auto& node) {
      // Those of kReshape cannot run on their own.
      if constexpr (requires(Command& command) { alter(command, *original_, node); }) {
        alter(command_, *table(), node);
      }
    };
    for (const ast::alter::Action& action : actions_) {
      if (pass_of_action(action) == pass) std::visit(run_action, action);
    }
  }

  void add(const ast::alter::AddColumn& action) {
    if (!add_column(command_, *table(), action, rewrite_)) return;
    for (ast::Constraint& constraint : in_creation_order(action.column.constraints)) {
      column_constraints_.push_back(std::move(constraint));
    }
  }

  void choose_lifespan(const ast::alter::SetPersistence& action) {
    if (lifespan_ == Lifespan::kTemporary) {
      throw SqlError(
          SqlState::kInvalidTableDefinition,
          fmt::format("cannot change logged status of table \"{}\" because it is temporary",
                      original_->name));
    }
    if (lifespan_ != original_->lifespan) {
      throw SqlError(SqlState::kFeatureNotSupported, "cannot change persistence setting twice");
    }
    lifespan_ = lifespan_of(action.persistence);
    if (lifespan_ != original_->lifespan) check_keys_allow(command_, *original_, lifespan_);
  }

  void change_lifespan() {
    if (lifespan_ == original_->lifespan) return;
    const auto change = [&](Relation& entry) { entry.lifespan = lifespan_; };
    command_.update_relation(original_->oid, change);
    for (const SequencePtr& sequence : sequences_owned_by(command_, original_->oid)) {
      command_.catalog().lock_relation(sequence->oid, LockMode::kAccessExclusive);
      command_.update_relation(sequence->oid, change);
    }
    rewrite_.is_needed = true;
  }

  void convert_and_validate_rows() const {
    const RowValidation validation(command_, *original_,
                                   rewrite_.is_needed ? types_.columns() : ColumnSet());
    if (rewrite_.is_needed) {
      rewrite_table(command_, *original_, rewrite_.conversion, validation.rules());
    } else {
      types_.rebuild_indexes();
      validation.check_rows();
    }
    validation.check_foreign_keys();
  }

  Command& command_;
  const TablePtr original_;
  const std::vector<ast::alter::Action>& actions_;
  TypeChanges types_;
  Lifespan lifespan_;
  PendingRewrite rewrite_;
  // Those of the new columns, which wait for their passes.
  std::vector<ast::Constraint> column_constraints_;
};

void check_fits_materialized_view(const Relation& view, const ast::alter::Action& action) {
  using namespace ast::alter;
  const auto* tuning = std::get_if<Tune>(&action);
  if (tuning != nullptr ? !std::holds_alternative<Tune::ReplicaIdentity>(tuning->knob)
                        : is_action<SetOwner, SetOptions, SetStatistics>(action)) {
    return;
  }
  throw SqlError(SqlState::kWrongObjectType,
                 fmt::format("this ALTER action cannot be performed on relation \"{}\"", view.name))
      .detail("This operation is not supported for materialized views.");
}

void alter_other_relation(Command& command, const Relation& relation,
                          const ast::alter::Action& action) {
  const auto* options = std::get_if<ast::alter::SetOptions>(&action);
  const auto* index = relation.as<IndexEntry>();
  if (const auto* owner = std::get_if<ast::alter::SetOwner>(&action)) {
    alter(command, relation, *owner);
  } else if (options != nullptr && index != nullptr) {
    const CatalogSnapshotPtr before = command.latest();
    command.update<IndexEntry>(index->oid, [&](IndexEntry& entry) {
      apply_options(entry, options->options, options->reset);
    });
    reconfigure_table(command, index->table, before);
  } else if (options != nullptr && relation.kind == ObjectKind::kView) {
    set_view_options(command, relation.oid, *options);
  } else if (relation.kind == ObjectKind::kView && is_action<ast::alter::SetDefault>(action)) {
    set_view_default(command, relation, std::get<ast::alter::SetDefault>(action));
  } else if (index != nullptr && is_action<ast::alter::SetStatistics>(action)) {
    set_index_statistics(command, *index, std::get<ast::alter::SetStatistics>(action));
  } else {
    throw wrong_kind(relation, ObjectKind::kTable);
  }
}

}  // namespace

std::string execute(const ast::AlterTable& statement, Command& command) {
  std::string tag = fmt::format("ALTER {}", keyword_of(statement.kind));
  LockMode mode = LockMode::kShareUpdateExclusive;
  for (const ast::alter::Action& action : statement.actions) {
    mode = std::max(mode, lock_for_action(action));
  }
  const RelationPtr opened = command.open_relation(statement.name, mode, statement.if_exists);
  if (opened == nullptr) return tag;
  check_kind_for_alter(*opened, statement.kind);
  command.refuse_while_read(*opened, "ALTER TABLE");
  if (const TablePtr table = entry_cast<TableEntry>(opened)) {
    for (const ast::alter::Action& action : statement.actions) {
      if (table->materialization) check_fits_materialized_view(*table, action);
    }
    TableAlteration(command, table, statement).run();
    return tag;
  }
  for (const ast::alter::Action& action : statement.actions) {
    if (opened->kind == ObjectKind::kSequence &&
        std::holds_alternative<ast::alter::SetPersistence>(action)) {
      throw unsupported("SET LOGGED or UNLOGGED of a sequence by itself");
    }
    alter_other_relation(command, *command.get<Relation>(opened->oid), action);
  }
  return tag;
}

}  // namespace sw
