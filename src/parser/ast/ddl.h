// The syntax tree of statements that define objects. See names.h for what holds throughout the
// tree.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "parser/ast/names.h"
#include "parser/ast/trigger.h"
#include "parser/ast/utility.h"

namespace sw::ast {

enum class Persistence : std::uint8_t { kPermanent, kUnlogged, kTemporary };
enum class OnCommit : std::uint8_t { kDefault, kPreserveRows, kDeleteRows, kDrop };
enum class IdentityKind : std::uint8_t { kAlways, kByDefault };

enum class ObjectKind : std::uint8_t {
  kTable,
  kIndex,
  kView,
  kMaterializedView,
  kStatistics,
  kSequence,
  kType,
  kDomain,
  kFunction,
  kProcedure,
  // A function, a procedure or an aggregate.
  kRoutine,
  kAggregate,
  kOperator,
  kCast,
  kSchema,
  kDatabase,
  kRole,
  kSearchConfiguration,
  kSearchDictionary,
  kExtension,
  kColumn,
  kConstraint,
};

// Whether objects of this kind are named with a signature.
inline bool has_signature(ObjectKind kind) {
  return kind >= ObjectKind::kFunction && kind <= ObjectKind::kCast;
}

// PRIMARY KEY or UNIQUE.
struct KeyConstraint {
  bool primary = false;
  NameList columns;
  NameList include;
  bool nulls_not_distinct = false;
  OptionList options;
  // USING INDEX name, in place of the columns.
  std::string existing_index;
};

struct CheckConstraint {
  ExprPtr condition;
};

struct ForeignKeyConstraint {
  enum class Action : std::uint8_t { kNoAction, kRestrict, kCascade, kSetNull, kSetDefault };
  NameList columns;
  QualifiedName referenced_table;
  // Empty for the primary key.
  NameList referenced_columns;
  bool match_full = false;
  Action on_update = Action::kNoAction;
  Action on_delete = Action::kNoAction;
  // Of ON DELETE SET NULL (...) or SET DEFAULT (...).
  NameList set_columns;
};

struct ExclusionConstraint {
  struct Element {
    IndexElement key;
    QualifiedName op;
  };
  std::string method;
  std::vector<Element> elements;
  NameList include;
  OptionList options;
  ExprPtr where;
};

struct Constraint {
  std::string name;
  std::variant<KeyConstraint, CheckConstraint, ForeignKeyConstraint, ExclusionConstraint> node;
  bool deferrable = false;
  bool initially_deferred = false;
  bool not_valid = false;
  int offset = -1;
};

struct Identity {
  IdentityKind kind = IdentityKind::kByDefault;
  // As in CreateSequence, and "sequence_name" with the name in its list.
  OptionList sequence_options;
};

struct ColumnDefinition {
  std::string name;
  TypeName type;
  // The words after STORAGE and COMPRESSION.
  std::string storage;
  std::string compression;
  std::optional<QualifiedName> collation;
  bool not_null = false;
  // At most one of these three is set.
  ExprPtr default_value;
  ExprPtr generated;
  std::optional<Identity> identity;
  // In the form of table constraints: a key or foreign key lists this column.
  std::vector<Constraint> constraints;
  int offset = -1;
};

// LIKE table INCLUDING ...
struct LikeTable {
  QualifiedName table;
  bool comments = false;
  bool constraints = false;
  bool defaults = false;
  bool generated = false;
  bool identity = false;
  bool indexes = false;
};

struct CreateTable {
  QualifiedName name;
  Persistence persistence = Persistence::kPermanent;
  bool if_not_exists = false;
  std::vector<std::variant<ColumnDefinition, Constraint, LikeTable>> elements;
  OptionList options;
  OnCommit on_commit = OnCommit::kDefault;
};

// CREATE TABLE AS, and SELECT INTO.
struct CreateTableAs {
  QualifiedName name;
  Persistence persistence = Persistence::kPermanent;
  bool if_not_exists = false;
  NameList columns;
  OptionList options;
  OnCommit on_commit = OnCommit::kDefault;
  // A Select.
  StatementPtr query;
  bool with_data = true;
};

struct CreateIndex {
  std::string name;
  QualifiedName table;
  // "btree" if none was written.
  std::string method;
  std::vector<IndexElement> keys;
  NameList include;
  ExprPtr where;
  OptionList options;
  bool unique = false;
  bool nulls_not_distinct = false;
  bool concurrently = false;
  bool if_not_exists = false;
};

struct CreateView {
  QualifiedName name;
  Persistence persistence = Persistence::kPermanent;
  bool or_replace = false;
  NameList columns;
  // WITH CHECK OPTION is the option "check_option".
  OptionList options;
  SelectPtr query;
};

struct CreateMaterializedView {
  QualifiedName name;
  bool if_not_exists = false;
  NameList columns;
  OptionList options;
  SelectPtr query;
  bool with_data = true;
};

struct RefreshMaterializedView {
  bool concurrently = false;
  QualifiedName name;
  bool with_data = true;
};

struct CreateStatistics {
  // Absent if a name is to be chosen.
  std::optional<QualifiedName> name;
  bool if_not_exists = false;
  NameList kinds;
  std::vector<IndexElement> keys;
  QualifiedName table;
};

// ALTER STATISTICS ... SET STATISTICS.
struct AlterStatistics {
  QualifiedName name;
  bool if_exists = false;
  std::int64_t target = -1;
};

// DROP ... IF EXISTS of a kind of object that Sapwood lacks.
struct DropLackedObjects {
  // In lower case: "foreign table".
  std::string kind;
  // Without their schemas. For what has no name, as a cast has none, the text that stands for one.
  NameList names;
};

// The options are "as" (with the type's name), "increment", "minvalue", "maxvalue", "start",
// "restart", "cache", "cycle" and "owned_by" (with a list, which may be just "none").
struct CreateSequence {
  QualifiedName name;
  Persistence persistence = Persistence::kPermanent;
  bool if_not_exists = false;
  OptionList options;
};

struct AlterSequence {
  QualifiedName name;
  bool if_exists = false;
  OptionList options;
};

struct CreateSchema {
  // Empty if the schema is to be named after its owner.
  std::string name;
  std::optional<RoleName> owner;
  bool if_not_exists = false;
};

struct CreateDatabase {
  std::string name;
  OptionList options;
};

struct AlterDatabase {
  std::string name;
  OptionList options;
};

struct DropDatabase {
  std::string name;
  bool if_exists = false;
  bool force = false;
};

struct CreateEnum {
  QualifiedName name;
  std::vector<std::string> labels;
};

// ALTER TYPE ... ADD VALUE, or RENAME VALUE if there is an old label.
struct AlterEnum {
  QualifiedName name;
  std::string label;
  std::optional<std::string> old_label;
  std::optional<std::string> neighbor;
  bool after_neighbor = true;
  bool if_not_exists = false;
};

struct CreateDomain {
  QualifiedName name;
  // What follows the name is as for a column.
  ColumnDefinition definition;
};

struct CreateExtension {
  std::string name;
  bool if_not_exists = false;
  OptionList options;
};

struct UpdateExtension {
  std::string name;
  // Nullopt for the default.
  std::optional<std::string> version;
};

// Of tables, indexes, views, sequences, types, schemas, extensions or roles.
struct Drop {
  ObjectKind kind = ObjectKind::kTable;
  std::vector<QualifiedName> names;
  bool if_exists = false;
  bool cascade = false;
  bool concurrently = false;
};

// A column or a constraint is the `member` of the relation that `name` names.
struct ObjectRef {
  ObjectKind kind = ObjectKind::kTable;
  QualifiedName name;
  std::string member;
};

// ALTER ... RENAME, in all its forms.
struct Rename {
  ObjectRef object;
  std::string new_name;
  bool if_exists = false;
};

// ALTER ... SET SCHEMA.
struct SetSchema {
  ObjectRef object;
  std::string schema;
  bool if_exists = false;
};

// ALTER ... OWNER TO for a schema, database or type. Relations use AlterTable.
struct AlterOwner {
  ObjectRef object;
  RoleName owner;
};

struct Comment {
  ObjectRef object;
  std::optional<std::string> text;
};

// The actions of ALTER TABLE.
namespace alter {

struct AddColumn {
  ColumnDefinition column;
  bool if_not_exists = false;
};

struct DropColumn {
  std::string column;
  bool if_exists = false;
  bool cascade = false;
};

struct SetType {
  std::string column;
  TypeName type;
  std::optional<QualifiedName> collation;
  ExprPtr using_expr;
};

// DROP DEFAULT if the value is null.
struct SetDefault {
  std::string column;
  ExprPtr value;
};

// SET NOT NULL or DROP NOT NULL.
struct SetNotNull {
  std::string column;
  bool not_null = true;
};

struct AddIdentity {
  std::string column;
  Identity identity;
};

// SET GENERATED, SET INCREMENT, RESTART and the like.
struct SetIdentity {
  std::string column;
  std::optional<IdentityKind> kind;
  OptionList sequence_options;
};

struct DropIdentity {
  std::string column;
  bool if_exists = false;
};

struct DropExpression {
  std::string column;
  bool if_exists = false;
};

struct SetStatistics {
  std::string column;
  std::int64_t target = -1;
  // In place of `column`, for an index. It counts from one.
  std::optional<std::int32_t> position;
};

// The actions that set what Sapwood has no need of, and only keeps.
struct Tune {
  // "default" where that was written.
  struct Storage {
    std::string column;
    std::string word;
  };
  struct Compression {
    std::string column;
    std::string word;
  };
  struct ColumnOptions {
    std::string column;
    OptionList options;
    bool reset = false;
  };
  // SET WITHOUT CLUSTER if there is no index.
  struct Cluster {
    std::string index;
  };
  struct ReplicaIdentity {
    // As pg_class.relreplident.
    char letter = 'd';
    std::string index;
  };

  std::variant<Storage, Compression, ColumnOptions, Cluster, ReplicaIdentity> knob;
};

struct AddConstraint {
  Constraint constraint;
};

struct AlterConstraint {
  std::string name;
  bool deferrable = false;
  bool initially_deferred = false;
};

struct DropConstraint {
  std::string name;
  bool if_exists = false;
  bool cascade = false;
};

struct ValidateConstraint {
  std::string name;
};

// SET (...) or RESET (...).
struct SetOptions {
  OptionList options;
  bool reset = false;
};

struct SetPersistence {
  Persistence persistence = Persistence::kPermanent;
};

struct SetOwner {
  RoleName owner;
};

using Action = std::variant<AddColumn, DropColumn, SetType, SetDefault, SetNotNull, AddIdentity,
                            SetIdentity, DropIdentity, DropExpression, SetStatistics, Tune,
                            SwitchTriggers, AddConstraint, AlterConstraint, DropConstraint,
                            ValidateConstraint, SetOptions, SetPersistence, SetOwner>;

}  // namespace alter

// Also COMMENT ON CONSTRAINT ... ON DOMAIN. The actions that it shares with tables name no column.
struct AlterDomain {
  struct RenameConstraint {
    std::string name;
    std::string new_name;
  };
  struct CommentOnConstraint {
    std::string name;
    std::string text;
  };
  using Action = std::variant<alter::SetDefault, alter::SetNotNull, alter::AddConstraint,
                              alter::DropConstraint, alter::ValidateConstraint, RenameConstraint,
                              CommentOnConstraint>;

  QualifiedName name;
  Action action;
};

// Also ALTER INDEX, VIEW and SEQUENCE, for the actions that they share with tables.
struct AlterTable {
  ObjectKind kind = ObjectKind::kTable;
  QualifiedName name;
  bool if_exists = false;
  std::vector<alter::Action> actions;
};

// The options are "password" (with no value for NULL), "connectionlimit", "validUntil", the
// booleans "superuser", "createdb", "createrole", "canlogin", "inherit", "isreplication" and
// "bypassrls", and the lists "addroleto", "rolemembers" and "adminmembers".
struct CreateRole {
  std::string name;
  // CREATE USER, which may log in unless an option says otherwise.
  bool is_user = false;
  OptionList options;
};

struct AlterRole {
  RoleName role;
  OptionList options;
  // ALTER GROUP ... DROP USER, with the option "rolemembers".
  bool drops_members = false;
};

// ALTER DATABASE ... SET or RESET, and ALTER ROLE ... [IN DATABASE ...] SET or RESET.
struct AlterLoginSetting {
  bool is_for_role = false;
  // Absent for ALL, and for ALTER DATABASE.
  std::optional<RoleName> role;
  std::string database;
  Set setting;
};

// GRANT or REVOKE of privileges.
struct Grant {
  bool revoke = false;
  // In lower case. Empty for ALL.
  NameList privileges;
  ObjectKind kind = ObjectKind::kTable;
  // With `all_in_schema`, these name schemas.
  std::vector<QualifiedName> objects;
  bool all_in_schema = false;
  std::vector<RoleName> grantees;
  bool grant_option = false;
  bool cascade = false;
  std::optional<RoleName> granted_by;
};

struct AlterDefaultPrivileges {
  // Empty for the current user.
  std::vector<RoleName> roles;
  // Empty for the whole database.
  NameList schemas;
  // It names no objects.
  Grant action;
};

struct ReassignOwned {
  std::vector<RoleName> roles;
  RoleName new_owner;
};

struct DropOwned {
  std::vector<RoleName> roles;
  bool cascade = false;
};

// GRANT or REVOKE of membership in roles.
struct GrantRole {
  bool revoke = false;
  NameList roles;
  std::vector<RoleName> grantees;
  bool admin_option = false;
  // WITH INHERIT TRUE or FALSE.
  std::optional<bool> inherits;
  std::optional<RoleName> granted_by;
};

}  // namespace sw::ast
