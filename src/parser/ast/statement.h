// A statement of any kind. Code that handles one family can include just that family's header.
#pragma once

#include <variant>

#include "base/sql_error.h"
#include "parser/ast/composites.h"
#include "parser/ast/ddl.h"
#include "parser/ast/query.h"
#include "parser/ast/routine.h"
#include "parser/ast/text_search.h"
#include "parser/ast/utility.h"

namespace sw::ast {

// A statement that is grammatical but cannot run, usually because it uses a feature that Sapwood
// lacks. Throw the error when its turn comes, so that the statements before it still run.
// It is never nested within another statement.
struct Rejected {
  SqlError error;
};

struct Statement {
  std::variant<
      Select, Insert, Update, Delete, Merge,
      // Definitions.
      CreateTable, CreateTableAs, CreateIndex, CreateView, CreateSequence, AlterSequence,
      CreateSchema, CreateDatabase, AlterDatabase, DropDatabase, CreateEnum, AlterEnum,
      CreateDomain, AlterDomain, CreateExtension, AlterTable, Drop, Rename, SetSchema, AlterOwner,
      Comment, CreateRole, AlterRole, AlterLoginSetting, Grant, GrantRole, AlterDefaultPrivileges,
      ReassignOwned, DropOwned, UpdateExtension,
      // Composite types.
      CreateComposite, AlterComposite,
      // Materialized views, and what is only kept or skipped.
      CreateMaterializedView, RefreshMaterializedView, CreateStatistics, AlterStatistics,
      DropLackedObjects,
      // Routines.
      CreateRoutine, AlterRoutine, CreateAggregate, CreateOperator, CreateCast, Do, CallProcedure,
      // Text search.
      CreateSearchConfiguration, AlterSearchMapping, CreateSearchDictionary, AlterSearchDictionary,
      // Triggers.
      CreateTrigger, DropTrigger, RenameTrigger, CommentOnTrigger,
      // Maintenance.
      Copy, Truncate, Vacuum, Reindex, Checkpoint, Lock,
      // Session control.
      Explain, TransactionControl, SetTransaction, Set, Show, SetConstraints, Discard, Prepare,
      Execute, Deallocate, DeclareCursor, Fetch, CloseCursor, Listen, Unlisten, Notify, Rejected>
      node;
  // A top-level statement's bytes within the parsed text, without the semicolon.
  int offset = 0;
  int length = 0;

  // Null if the statement is of another kind.
  template <typename Node>
  const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

}  // namespace sw::ast
