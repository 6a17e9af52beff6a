#include "commands/access/grants.h"

#include <algorithm>
#include <bit>
#include <map>

#include "commands/access/roles.h"
#include "commands/ddl/object_lookup.h"
#include "commands/ddl/schemas.h"
#include "commands/routines/routine_lookup.h"
#include "commands/statements.h"

namespace sw {
namespace {

constexpr SqlState kPrivilegeNotRevoked = sql_state("01006");
constexpr SqlState kPrivilegeNotGranted = sql_state("01007");

constexpr Privileges kEveryPrivilege = ~Privileges{0};

// The grant options of each role that a chain of grants connects with the owner. With `cut`, as if
// that role had none.
std::map<Oid, Privileges> rooted_grant_options(const Acl& acl, Oid owner, Oid cut = kPublicRole) {
  std::map<Oid, Privileges> options{{owner, kEveryPrivilege}};
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (const AclItem& item : acl) {
      const Privileges gained = item.grant_options & options[item.grantor] & ~options[item.grantee];
      if (gained == 0 || item.grantee == cut) continue;
      options[item.grantee] |= gained;
      has_grown = true;
    }
  }
  return options;
}

// One GRANT or REVOKE on one object.
class ObjectGrant {
 public:
  ObjectGrant(Command& command, const ast::Grant& statement, const CatalogObject& object,
              Privileges wanted)
      : command_(command), statement_(statement), object_(object), wanted_(wanted) {
    choose_grantor();
  }

  bool has_effect() const { return possible_ != 0; }

  void warn_of_shortfall() const {
    if (has_effect() && (statement_.privileges.empty() || possible_ == wanted_)) return;
    const std::string_view amount = has_effect() ? "not all privileges" : "no privileges";
    command_.warn(
        fmt::format("{} {} for \"{}\"", amount,
                    statement_.revoke ? "could be revoked" : "were granted", object_.name),
        statement_.revoke ? kPrivilegeNotRevoked : kPrivilegeNotGranted);
  }

  Acl changed_acl(std::span<const Oid> grantees) const {
    Acl acl = effective_acl(object_);
    if (statement_.grant_option && !statement_.revoke) refuse_cycles(acl, grantees);
    apply_grant(statement_, grantees, grantor_, possible_, acl);
    if (remove_abandoned_grants(acl, object_.owner) && !statement_.cascade) {
      throw SqlError(SqlState::kDependentObjectsStillExist, "dependent privileges exist")
          .hint("Use CASCADE to revoke them too.");
    }
    return acl;
  }

 private:
  // The owner if the user may act as that, and otherwise the one of its roles that can do the most.
  void choose_grantor() {
    const Authority& authority = command_.catalog().authority();
    if (authority.owns(object_)) {
      grantor_ = object_.owner;
      possible_ = wanted_;
      return;
    }
    if (authority.privileges_on(object_) == 0) throw permission_denied(object_);
    std::map<Oid, Privileges> options = rooted_grant_options(effective_acl(object_), object_.owner);
    for (const Oid role : authority.roles()) {
      if (std::popcount(options[role] & wanted_) <= std::popcount(possible_)) continue;
      grantor_ = role;
      possible_ = options[role] & wanted_;
    }
  }

  void refuse_cycles(const Acl& acl, std::span<const Oid> grantees) const {
    for (const Oid grantee : grantees) {
      if ((possible_ & ~rooted_grant_options(acl, object_.owner, grantee)[grantor_]) == 0) continue;
      throw SqlError(SqlState::kInvalidGrantOperation,
                     "grant options cannot be granted back to your own grantor");
    }
  }

  Command& command_;
  const ast::Grant& statement_;
  const CatalogObject& object_;
  Privileges wanted_;
  Oid grantor_ = kNoOid;
  Privileges possible_ = 0;
};

std::vector<ObjectPtr> objects_granted_in(const SchemaEntry& schema, const ast::Grant& statement,
                                          Command& command) {
  command.catalog().require_any(schema, privilege::kUsage);
  std::vector<ObjectPtr> objects = command.latest()->objects_in(schema.database);
  std::erase_if(objects, [&](const ObjectPtr& object) {
    const auto* routine = object->as<RoutineEntry>();
    return object->parent != schema.oid ||
           object->object_class().granted_as != granted_kind_of(statement) ||
           (routine != nullptr && !is_of_kind(*routine, statement.kind));
  });
  return objects;
}

std::vector<ObjectPtr> find_granted_objects(const ast::Grant& statement, Command& command) {
  const ObjectKind kind = granted_kind_of(statement);
  std::vector<ObjectPtr> objects;
  for (const ast::QualifiedName& name : statement.objects) {
    if (statement.all_in_schema) {
      const auto members =
          objects_granted_in(*require_schema(command, name.name), statement, command);
      objects.insert(objects.end(), members.begin(), members.end());
      continue;
    }
    ObjectPtr object = require_object(command, statement.kind, name);
    if (object->kind == ObjectKind::kIndex ||
        (object->kind == ObjectKind::kComposite && kind != ObjectKind::kEnum) ||
        (kind == ObjectKind::kSequence && object->kind != kind)) {
      throw wrong_kind(*object->as<Relation>(), kind);
    }
    objects.push_back(std::move(object));
  }
  return objects;
}

// ON TABLE also accepts a sequence, and then keeps the privileges that sequences have.
Privileges privileges_wanted_on(const CatalogObject& object, const ast::Grant& statement,
                                Command& command) {
  const Privileges own = all_privileges(object.kind);
  if (object.kind != ObjectKind::kSequence || statement.kind != ast::ObjectKind::kTable) {
    return privileges_named_in(statement, own, command);
  }
  const Privileges named =
      privileges_named_in(statement, own | all_privileges(ObjectKind::kTable), command);
  if (!statement.privileges.empty() && (named & ~own) != 0) {
    command.warn(fmt::format("sequence \"{}\" only supports USAGE, SELECT, and UPDATE privileges",
                             object.name),
                 SqlState::kInvalidGrantOperation);
  }
  return named & own;
}

void grant_on_object(const ast::Grant& statement, Command& command, ObjectPtr object,
                     std::span<const Oid> grantees) {
  if (object->database == kNoOid && object->kind != ObjectKind::kDatabase) {
    throw unsupported("changing the privileges of a system catalog or schema");
  }
  const Privileges wanted = privileges_wanted_on(*object, statement, command);
  // Only a user who can change something gets to take the lock.
  if (ObjectGrant(command, statement, *object, wanted).has_effect()) {
    object = command.lock(object->oid, kAttributeLock);
    if (object == nullptr) return;
  }
  const ObjectGrant grant(command, statement, *object, wanted);
  grant.warn_of_shortfall();
  if (!grant.has_effect()) return;
  const Acl acl = grant.changed_acl(grantees);
  command.update_object(object->oid, [&](CatalogObject& entry) { entry.acl = acl; });
}

}  // namespace

ObjectKind granted_kind_of(const ast::Grant& statement) {
  if (statement.kind == ast::ObjectKind::kSchema) return ObjectKind::kSchema;
  if (statement.kind == ast::ObjectKind::kDatabase) return ObjectKind::kDatabase;
  if (is_type_kind(statement.kind)) return ObjectKind::kEnum;
  if (has_signature(statement.kind)) return ObjectKind::kRoutine;
  return relation_kind_of(statement.kind).value_or(ObjectKind::kTable);
}

Privileges privileges_named_in(const ast::Grant& statement, Privileges allowed, Command& command) {
  if (statement.privileges.empty()) return allowed;
  Privileges named = 0;
  for (const std::string& name : statement.privileges) {
    // Newer dumps list it with the rest, which must not be lost because of it.
    if (name == "maintain" && granted_kind_of(statement) == ObjectKind::kTable) {
      if (statement.revoke) continue;
      command.warn("MAINTAIN was not granted: only its owner can maintain a table",
                   kPrivilegeNotGranted);
      continue;
    }
    const std::optional<Privileges> found = find_privilege(name);
    if (!found) {
      throw SqlError(SqlState::kSyntaxError,
                     fmt::format("unrecognized privilege type \"{}\"", name));
    }
    if ((*found & allowed) == 0) {
      throw SqlError(SqlState::kInvalidGrantOperation,
                     fmt::format("invalid privilege type {} for {}", privilege_name(*found),
                                 to_string(granted_kind_of(statement))));
    }
    named |= *found;
  }
  return named;
}

void apply_grant(const ast::Grant& statement, std::span<const Oid> grantees, Oid grantor,
                 Privileges privileges, Acl& acl) {
  if (privileges == 0) return;
  const Privileges options = statement.grant_option ? privileges : 0;
  for (const Oid grantee : grantees) {
    if (statement.revoke) {
      remove_from_acl(acl, {grantee, grantor, privileges & ~options, options});
    } else if (statement.grant_option && grantee == kPublicRole) {
      throw SqlError(SqlState::kInvalidGrantOperation,
                     "grant options can only be granted to roles");
    } else {
      add_to_acl(acl, {grantee, grantor, privileges, options});
    }
  }
}

bool remove_abandoned_grants(Acl& acl, Oid owner) {
  std::map<Oid, Privileges> options = rooted_grant_options(acl, owner);
  const Acl before = acl;
  for (const AclItem& item : before) {
    remove_from_acl(acl, {item.grantee, item.grantor, ~options[item.grantor]});
  }
  return acl != before;
}

std::string execute(const ast::Grant& statement, Command& command) {
  if (statement.granted_by &&
      require_role(command, *statement.granted_by)->oid != command.catalog().current_role()) {
    throw SqlError(SqlState::kFeatureNotSupported, "grantor must be current user");
  }
  const std::vector<ObjectPtr> objects = find_granted_objects(statement, command);
  const std::vector<Oid> grantees = require_grantees(command, statement.grantees);
  for (const ObjectPtr& object : objects) grant_on_object(statement, command, object, grantees);
  return statement.revoke ? "REVOKE" : "GRANT";
}

}  // namespace sw
