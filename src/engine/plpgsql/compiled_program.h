// A PL/pgSQL routine with the types of its variables resolved, and the plans of its statements as
// they come to be made. It belongs to one session, and all its calls there share it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "engine/plpgsql/variable_store.h"
#include "engine/routines/callee.h"
#include "engine/statements/prepared_statement.h"
#include "parser/plpgsql/parse.h"

namespace sw::plpgsql {

// The variables of a trigger's function, which begin its program's.
enum TriggerVariable : VariableId {
  kNew,
  kOld,
  kTriggerName,
  kTriggerWhen,
  kTriggerLevel,
  kTriggerOperation,
  kTriggerRelationOid,
  kTriggerRelationName,
  kTriggerTableName,
  kTriggerTableSchema,
  kTriggerArgumentCount,
  kTriggerArguments,
};

// A parameter of a statement, and where its value comes from.
struct VariableUse {
  VariableId variable = 0;
  ColumnType type;
  // For a record: the shape that the statement was bound for, and which field unless it is whole.
  ShapePtr shape;
  std::optional<std::size_t> field;
};

// One piece of SQL, bound.
struct BoundSql {
  SharedStatement statement;
  std::vector<VariableUse> uses;
  // Of its rows. Null if it gives none.
  ShapePtr shape;

  // Set for an expression that needs no executor. It reads plain variables as the columns of
  // VariableStore::values, and records as its parameters.
  std::optional<CompiledExpr> expression;
  // What was asked of that, and what it gives, which differs if that was nothing or has fields.
  ColumnType wanted;
  ColumnType type;
  bool reads_records = false;
  // It may run routines, and so this very piece again.
  bool may_reenter = false;
  // It is an expression, and does neither.
  bool is_plain = false;
  // Of the catalog and of the settings, when it was last known to be right.
  std::uint64_t catalog_version = 0;
  std::uint64_t settings_version = 0;
};

class CompiledProgram final : public Callee {
 public:
  // A trigger's function can be compiled with no `trigger`, but not run.
  CompiledProgram(SessionState& session, RoutinePtr routine, CallTypes types,
                  const TriggerCall* trigger);

  Value run(const Invocation& invocation) override;
  bool suits(const CatalogSnapshot& catalog) override { return reads_.hold_in(catalog, version_); }

 private:
  friend class Interpreter;
  friend class VariableNames;

  void compile(const TriggerCall* trigger);
  Surroundings give_variables(const TriggerCall* trigger);
  ColumnType resolve(const Variable& variable);
  bool is_record(VariableId variable) const { return is_record_[variable] != 0; }
  // Of a composite type.
  ShapePtr shape_of(const Type& type);
  // As an assignment casts, or else by way of text.
  ExprPtr bind_conversion(const ExprPtr& value, ColumnType to);
  std::shared_ptr<const CompiledExpr> conversion(ColumnType from, ColumnType to);
  void forget_if_catalog_changed();

  SessionState& session_;
  const RoutinePtr routine_;
  const CallTypes call_types_;
  const EvalContext eval_;
  // As an error's context names it.
  std::string title_;
  Program program_;
  NameConflict name_conflict_ = NameConflict::kError;
  CatalogReads reads_;
  std::uint64_t version_;

  // By VariableId.
  std::vector<ColumnType> types_;
  std::vector<char> is_record_;
  std::vector<VariableId> records_;
  // The variables that are OUT parameters.
  std::vector<VariableId> outputs_;
  // Null unless the result has fields that are known beforehand.
  ShapePtr result_shape_;
  // For a trigger.
  ShapePtr row_shape_;
  std::string table_schema_;

  // By Sql::number. Null until it first runs.
  std::vector<std::shared_ptr<BoundSql>> bound_;
  // These two hold for one version of the catalog.
  using TypeKey = std::tuple<const Type*, std::int32_t, const Type*>;
  std::map<std::pair<TypeKey, TypeKey>, std::shared_ptr<const CompiledExpr>> conversions_;
  std::map<const Type*, ShapePtr> shapes_;
  std::uint64_t cached_version_ = 0;
  // That of the last call, for the next.
  std::unique_ptr<VariableStore> spare_store_;
};

}  // namespace sw::plpgsql
