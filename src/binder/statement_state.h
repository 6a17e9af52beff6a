// What all the queries of one statement share while it is being bound.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "binder/binder.h"
#include "binder/typing/coercer.h"
#include "catalog/entries/view_entry.h"
#include "parser/ast/names.h"

namespace sw {

struct Resolutions;

struct NamedField {
  std::string name;
  ColumnType type;
  // The column that names it: for a composite, and while a view is being defined also for the row
  // of a system relation.
  Oid relation = 0;
  ColumnNo column = 0;
};

// What is known of a column beyond its type. It passes to whatever shows the column unchanged.
struct ColumnLineage {
  Oid table = 0;
  // From one; zero if the column is not a relation's.
  std::int16_t number = 0;
  // If its values are records of a known shape.
  std::vector<NamedField> fields;
};

struct StatementState {
  StatementState(const BindContext& bind_context, const BindOptions& options);
  StatementState(const StatementState&) = delete;
  StatementState& operator=(const StatementState&) = delete;

  ColumnId add_column(std::string display_name = {}, ColumnLineage column_lineage = {});
  // For a column that is computed by `value`.
  ColumnId add_column_for(const Expr& value);
  // Empty unless it is a composite, or a record of a known shape.
  std::vector<NamedField> fields_of(const Expr& value) const;

  // That of the view that is being expanded, if any.
  const ViewQuery* view_query() const;

  // Null within a view, and outside a routine.
  Variables* visible_variables() const { return open_views.empty() ? variables : nullptr; }

  void note_call(const UserFunction& function);
  void note_lock(Oid relation, LockMode mode);
  void note_privileges(Oid relation, Privileges privileges);
  // Makes a write that reads its target need SELECT.
  void note_use(ColumnId column);

  const BindContext& context;
  ParameterTable parameters;
  LiteralTable literals;
  UserCasts casts;
  Coercer coercer;
  BoundStatement result;
  // By ColumnId.
  std::vector<ColumnLineage> lineage;

  // As in BindOptions.
  Variables* variables;
  const TriggerCall* trigger;
  // Absent if the result is to be stored, and so must keep its calls.
  std::optional<int> inlining_depth;
  // Of the variables that are records.
  std::map<std::uint32_t, std::vector<NamedField>> parameter_fields;
  // Keeps the users' overloads that were found alive, since the catalog may move on meanwhile.
  std::vector<std::shared_ptr<const UserFunction>> overloads_seen;

  std::vector<TableSource> write_targets;
  // The views that are being expanded, outermost first.
  std::vector<const ViewEntry*> open_views;
  // Set while the query of a new view is being bound, and the second if an upgrade is converting
  // it.
  Resolutions* resolutions = nullptr;
  const FormerViewText* former_view = nullptr;
  int depth = 0;
  // Those bound so far. A part of the statement has some if this grew while it was bound.
  std::size_t volatile_calls = 0;
};

// Counts one level of recursion. The parser bounds each text, but views nest texts in each other.
// Views can also multiply the work, so this is where a cancellation is noticed.
class NestingGuard {
 public:
  explicit NestingGuard(StatementState& statement);
  NestingGuard(const NestingGuard&) = delete;
  NestingGuard& operator=(const NestingGuard&) = delete;
  ~NestingGuard() { --statement_.depth; }

 private:
  StatementState& statement_;
};

// Throws 54001 if a tree of this height could be too tall to destroy. Lists that become chains, as
// subscripts and the items of FROM do, make a tree taller than the syntax was deep.
void check_height(std::int64_t height);

// Like bind_type_name(), but a view remembers which type each name meant.
ColumnType resolve_type_name(const ast::TypeName& name, StatementState& statement);

// Throws 0A000 if the name has a database other than the session's.
void check_database_of(const ast::QualifiedName& name, const BindContext& context);

// Whether the name may mean a built-in object. Throws 3F000 if its schema does not exist.
bool may_be_builtin(const ast::QualifiedName& name, const BindContext& context);

// As it was written: "s.t".
std::string spell(const ast::QualifiedName& name);

}  // namespace sw
