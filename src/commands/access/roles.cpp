#include "commands/access/roles.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "catalog/scram_verifier.h"
#include "commands/access/memberships.h"
#include "commands/access/ownership.h"
#include "commands/options.h"
#include "commands/statements.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

struct RoleFlag {
  std::string_view option;
  bool RoleEntry::* member;
  bool is_for_superusers = false;
};

constexpr RoleFlag kRoleFlags[] = {
    {"superuser", &RoleEntry::is_superuser, true},
    {"isreplication", &RoleEntry::may_replicate, true},
    {"bypassrls", &RoleEntry::bypasses_row_security, true},
    {"inherit", &RoleEntry::inherits},
    {"createrole", &RoleEntry::may_create_roles},
    {"createdb", &RoleEntry::may_create_databases},
    {"canlogin", &RoleEntry::may_log_in},
};

bool is_membership_option(const ast::Option& option) {
  return option.name == "addroleto" || option.name == "rolemembers" ||
         option.name == "adminmembers";
}

bool is_md5_hash(std::string_view password) {
  constexpr std::size_t kHashLength = 35;
  return password.size() == kHashLength && password.starts_with("md5") &&
         password.find_first_not_of("0123456789abcdef", 3) == std::string_view::npos;
}

// A client may send a verifier in place of the password, as psql's \password does.
std::string verifier_for(Command& command, const std::optional<std::string>& password) {
  if (!password) return "";
  if (is_md5_hash(*password)) throw unsupported("a password that is hashed with MD5");
  const std::optional<ScramVerifier> given = parse_scram_verifier(*password);
  if (given ? given->is_made_from("") : password->empty()) {
    command.notice("empty string is not a valid password, clearing password");
    return "";
  }
  return given ? *password : make_scram_verifier(*password);
}

void apply_role_option(Command& command, const ast::Option& option, RoleEntry& role) {
  const auto* flag = std::ranges::find(kRoleFlags, option.name, &RoleFlag::option);
  if (flag != std::end(kRoleFlags)) {
    const bool value = option.as_bool();
    if (flag->is_for_superusers && value != role.*flag->member &&
        !command.catalog().is_superuser()) {
      throw insufficient_privilege(
          "must be superuser to change the SUPERUSER, REPLICATION or BYPASSRLS attribute");
    }
    role.*flag->member = value;
  } else if (option.name == "password") {
    role.verifier = verifier_for(command, option.value);
  } else if (option.name == "connectionlimit") {
    role.connection_limit = connection_limit_of(option);
  } else if (option.name == "validUntil") {
    EvalContext& eval = command.eval();
    role.valid_until =
        timestamptz_type()->parse_text(option.as_string(), eval.format, *eval.arena).as_int();
  } else if (!is_membership_option(option)) {
    throw unsupported(fmt::format("the role option \"{}\"", option.name)).at(option.offset);
  }
}

void apply_role_options(Command& command, const ast::OptionList& options, RoleEntry& role) {
  refuse_repeated_options(options);
  for (const ast::Option& option : options) apply_role_option(command, option, role);
}

void apply_membership_options(Command& command, const ast::OptionList& options, Oid role,
                              bool revoke) {
  for (const ast::Option& option : options) {
    if (!is_membership_option(option)) continue;
    for (const std::string& name : option.list) {
      MembershipChange change{.role = role,
                              .member = require_role(command, {.name = name})->oid,
                              .grantor = command.catalog().current_role(),
                              .revoke = revoke,
                              .admin_option = option.name == "adminmembers"};
      if (option.name == "addroleto") std::swap(change.role, change.member);
      change_membership(command, change);
    }
  }
}

void claim_role_name(Command& command, const std::string& name) {
  refuse_reserved_role_name(name);
  if (command.catalog().claim_name(NameSpace::kRoles, kNoOid, name)) return;
  throw SqlError(SqlState::kDuplicateObject, fmt::format("role \"{}\" already exists", name));
}

// `check` is called before the wait for the lock, and again after it.
RolePtr open_role(Command& command, const ast::RoleName& name, LockMode mode,
                  FunctionRef<void(const RoleEntry&)> check) {
  for (Oid locked = kNoOid;;) {
    RolePtr role = require_role(command, name);
    check(*role);
    if (role->oid == locked) return role;
    locked = role->oid;
    command.catalog().lock_object(locked, mode);
  }
}

bool is_session_role(Command& command, Oid role) {
  const CatalogSession& catalog = command.catalog();
  return role == catalog.current_role() || role == catalog.session_role() ||
         role == catalog.authenticated_role();
}

// One line for each object that still needs the role; those of other databases are only counted.
std::vector<std::string> describe_uses_of_role(Command& command, Oid role) {
  std::vector<std::string> lines;
  std::map<Oid, int> elsewhere;
  for (const ObjectPtr& object : command.latest()->all_objects()) {
    if (object->kind == ObjectKind::kIndex) continue;
    const bool is_owner = object->owner == role;
    if (!is_owner && !acl_mentions(*object, role)) continue;
    if (object->database != kNoOid && object->database != command.catalog().database()) {
      ++elsewhere[object->database];
    } else {
      lines.push_back((is_owner ? "owner of " : "privileges for ") + command.describe(*object));
    }
  }
  for (const auto& [database, count] : elsewhere) {
    const ObjectPtr entry = command.latest()->find(database);
    lines.push_back(fmt::format("{} object{} in database {}", count, count == 1 ? "" : "s",
                                entry != nullptr ? entry->name : std::to_string(database)));
  }
  return lines;
}

}  // namespace

SqlError insufficient_privilege(std::string message) {
  return {SqlState::kInsufficientPrivilege, std::move(message)};
}

RolePtr require_role(Command& command, const ast::RoleName& name) {
  using Kind = ast::RoleName::Kind;
  std::string text = name.name;
  if (name.kind == Kind::kPublic) text = "public";
  if (name.kind == Kind::kCurrentUser) text = command.catalog().user();
  if (name.kind == Kind::kSessionUser) text = command.catalog().session_user();
  if (RolePtr role = command.latest()->find_role(text)) return role;
  throw SqlError(SqlState::kUndefinedObject, fmt::format("role \"{}\" does not exist", text));
}

std::vector<Oid> require_grantees(Command& command, const std::vector<ast::RoleName>& names) {
  std::vector<Oid> roles;
  roles.reserve(names.size());
  for (const ast::RoleName& name : names) {
    const bool is_public = name.kind == ast::RoleName::Kind::kPublic;
    roles.push_back(is_public ? kPublicRole : require_role(command, name)->oid);
  }
  return roles;
}

void require_membership(Command& command, const RoleEntry& role) {
  if (is_member_of(*command.latest(), command.catalog().current_role(), role.oid)) return;
  throw insufficient_privilege(fmt::format("must be member of role \"{}\"", role.name));
}

bool has_role_attribute(Command& command, bool RoleEntry::* attribute) {
  const RolePtr user = command.get<RoleEntry>(command.catalog().current_role());
  return user != nullptr && (user->is_superuser || (*user).*attribute);
}

void require_power_over(Command& command, const RoleEntry& role, std::string_view verb) {
  if (!has_role_attribute(command, &RoleEntry::may_create_roles)) {
    throw insufficient_privilege(fmt::format("permission denied to {} role", verb));
  }
  if ((role.is_superuser || role.may_replicate) && !command.catalog().is_superuser()) {
    throw insufficient_privilege(
        fmt::format("must be superuser to {} superusers or replication users", verb));
  }
}

void refuse_reserved_role_name(const std::string& name) {
  if (!name.starts_with("pg_")) return;
  throw SqlError(SqlState::kReservedName, fmt::format("role name \"{}\" is reserved", name))
      .detail("Role names starting with \"pg_\" are reserved.");
}

std::string execute(const ast::CreateRole& statement, Command& command) {
  auto role = std::make_shared<RoleEntry>();
  require_power_over(command, *role, "create");
  role->may_log_in = statement.is_user;
  apply_role_options(command, statement.options, *role);
  claim_role_name(command, statement.name);
  role->oid = command.allocate_oid();
  role->name = statement.name;
  command.catalog().put(role);
  apply_membership_options(command, statement.options, role->oid, false);
  return "CREATE ROLE";
}

std::string execute(const ast::AlterRole& statement, Command& command) {
  const ast::OptionList& options = statement.options;
  // ALTER GROUP, which is GRANT or REVOKE by another name.
  if (!options.empty() && std::ranges::all_of(options, is_membership_option)) {
    apply_membership_options(command, options, require_role(command, statement.role)->oid,
                             statement.drops_members);
    return "ALTER ROLE";
  }
  const bool sets_only_password = options.size() == 1 && options.front().name == "password";
  const RolePtr role =
      open_role(command, statement.role, kAttributeLock, [&](const RoleEntry& found) {
        refuse_reserved_role_name(found.name);
        if (sets_only_password && found.oid == command.catalog().current_role()) return;
        require_power_over(command, found, "alter");
      });
  command.update<RoleEntry>(role->oid, [&](RoleEntry& entry) {
    apply_role_options(command, options, entry);
    // Otherwise there might be nobody left who could undo it.
    if (entry.oid == kSuperuserOid && !entry.is_superuser) {
      throw SqlError(SqlState::kFeatureNotSupported,
                     "the first superuser must keep the SUPERUSER attribute");
    }
  });
  apply_membership_options(command, options, role->oid, false);
  return "ALTER ROLE";
}

void rename_role(Command& command, const std::string& old_name, const std::string& name) {
  const RolePtr role =
      open_role(command, {.name = old_name}, kAttributeLock, [&](const RoleEntry& found) {
        if (is_session_role(command, found.oid)) {
          throw SqlError(SqlState::kFeatureNotSupported, "session user cannot be renamed");
        }
        refuse_reserved_role_name(found.name);
        require_power_over(command, found, "rename");
      });
  claim_role_name(command, name);
  command.update<RoleEntry>(role->oid, [&](RoleEntry& entry) { entry.name = name; });
}

void drop_role(Command& command, const std::string& name, bool if_exists) {
  require_power_over(command, RoleEntry(), "drop");
  if (if_exists && command.latest()->find_role(name) == nullptr) {
    command.notice(fmt::format("role \"{}\" does not exist, skipping", name));
    return;
  }
  const RolePtr role =
      open_role(command, {.name = name}, LockMode::kAccessExclusive, [&](const RoleEntry& found) {
        if (is_session_role(command, found.oid)) {
          throw SqlError(SqlState::kObjectInUse, "current user cannot be dropped");
        }
        require_power_over(command, found, "drop");
        if (found.oid >= kFirstUserOid) return;
        throw SqlError(
            SqlState::kDependentObjectsStillExist,
            fmt::format("cannot drop role {} because it is required by the database system", name));
      });
  if (const auto uses = describe_uses_of_role(command, role->oid); !uses.empty()) {
    throw SqlError(
        SqlState::kDependentObjectsStillExist,
        fmt::format("role \"{}\" cannot be dropped because some objects depend on it", name))
        .detail(fmt::format("{}", fmt::join(uses, "\n")));
  }
  remove_all_members(command, role->oid);
  command.catalog().erase(role->oid);
}

}  // namespace sw
