#include "catalog/catalog_session.h"

#include <algorithm>
#include <set>

#include "base/scope_exit.h"
#include "base/working_session.h"
#include "catalog/collations.h"
#include "catalog/entries/routine_entry.h"
#include "catalog/extensions.h"
#include "catalog/identifier_list.h"
#include "catalog/lasting_objects.h"
#include "catalog/row_types.h"
#include "catalog/sequence_store.h"
#include "catalog/store/catalog_rows.h"
#include "catalog/stored_expression.h"
#include "catalog/user_types.h"
#include "txn/transaction.h"

namespace sw {
namespace {

constexpr std::string_view kTemporarySchemaAlias = "pg_temp";
// Either allows nextval().
constexpr Privileges kToAdvance = privilege::kUsage | privilege::kUpdate;

LockTag object_lock_tag(Oid oid) { return {LockTag::Kind::kObject, 0, oid}; }

// Two names that hash alike merely wait for each other.
LockTag name_lock_tag(Oid parent, std::string_view name) {
  return {LockTag::Kind::kObject, std::uint64_t{parent} + 1, std::hash<std::string_view>{}(name)};
}

SqlError concurrently_dropped(Oid oid) {
  return {SqlState::kUndefinedObject, fmt::format("object {} was concurrently dropped", oid)};
}

std::string spell(const RelationName& name) {
  if (name.schema.empty()) return std::string(name.name);
  return fmt::format("{}.{}", name.schema, name.name);
}

// What others have published since `base`, for a `view` that is built on it. All old versions go
// before any new one comes, because objects may have traded names.
std::vector<CatalogChange> changes_of_others(const CatalogSnapshot& base,
                                             const CatalogSnapshot& published,
                                             const CatalogSnapshot& view) {
  std::vector<Oid> changed = published.changed_since(base);
  std::erase_if(changed, [&](Oid oid) { return view.find(oid) != base.find(oid); });
  std::vector<CatalogChange> changes;
  changes.reserve(2 * changed.size());
  for (const Oid oid : changed) changes.push_back({.oid = oid});
  for (const Oid oid : changed) {
    if (ObjectPtr object = published.find(oid)) {
      changes.push_back({oid, std::move(object), published.row_of(oid)});
    }
  }
  return changes;
}

}  // namespace

CatalogSession::CatalogSession(Catalog& catalog, Transaction& txn, const QuerySettings& settings,
                               std::string_view database, std::string_view user)
    : catalog_(catalog), txn_(txn), settings_(settings), database_name_(database) {
  const RolePtr role = latest()->find_role(user);
  if (role == nullptr) {
    throw SqlError(SqlState::kInvalidAuthorizationSpecification,
                   fmt::format("role \"{}\" does not exist", user));
  }
  authenticated_role_ = role->oid;
  set_users(role->oid, role->oid);

  txn.begin(Isolation::kReadCommitted);
  const ScopeExit unlock([&] { txn.rollback(); });
  DatabasePtr entry = latest()->find_database(database);
  // It may have been dropped or renamed while this waited. The mode also waits out a clone.
  if (entry != nullptr && lock_object(entry->oid, LockMode::kRowExclusive)) {
    database_ = entry->oid;
  }
  entry = latest()->find_database(database);
  if (entry == nullptr || entry->oid != database_) {
    throw SqlError(SqlState::kInvalidCatalogName,
                   fmt::format("database \"{}\" does not exist", database));
  }
  if (!entry->allows_connections) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   fmt::format("database \"{}\" is not currently accepting connections", database));
  }
  if ((authority().privileges_on(*entry) & privilege::kConnect) == 0) {
    throw SqlError(SqlState::kInsufficientPrivilege,
                   fmt::format("permission denied for database \"{}\"", database))
        .detail("User does not have CONNECT privilege.");
  }
  catalog.add_connection(txn.interrupt(), database_);
}

CatalogSession::CatalogSession(Catalog& catalog, Transaction& txn, const QuerySettings& settings,
                               Oid database)
    : catalog_(catalog),
      txn_(txn),
      settings_(settings),
      database_(database),
      authenticated_role_(kSuperuserOid) {
  set_users(kSuperuserOid, kSuperuserOid);
  catch_up();
}

CatalogSession::~CatalogSession() { catalog_.remove_connection(txn_.interrupt()); }

void CatalogSession::set_users(Oid session, Oid current) noexcept {
  session_role_ = session;
  current_role_ = current;
  authority_.reset();
  path_.reset();
}

const Authority& CatalogSession::authority() const {
  if (!authority_ || authority_version_ != view_->version()) {
    authority_.emplace(*view_, database_, current_role_);
    authority_version_ = view_->version();
  }
  return *authority_;
}

void CatalogSession::require_any(const CatalogObject& object, Privileges privileges) const {
  if (is_superuser()) return;
  if ((authority().privileges_on(object) & privileges) == 0) throw permission_denied(object);
}

bool CatalogSession::may_use(const SchemaEntry& schema) const {
  return schema.oid == temporary_schema_ ||
         (authority().privileges_on(schema) & privilege::kUsage) != 0;
}

void CatalogSession::catch_up() {
  const CatalogReads::Recording unrecorded(nullptr);
  const CatalogSnapshotPtr published = catalog_.current();
  if (changes_.empty()) {
    view_ = published;
  } else if (base_version_ == 0) {
    view_ = catalog_.apply(*published, changes_);
  } else {
    // Changes merge in any order. To replay our own after each commit of another session would
    // make a long migration quadratic.
    view_ = catalog_.apply(*view_, changes_of_others(*base_, *published, *view_));
  }
  base_ = published;
  base_version_ = published->version();
}

CatalogReads CatalogSession::record_reads(FunctionRef<void()> work) {
  CatalogReads reads;
  {
    const CatalogReads::Recording recording(&reads);
    // Worked out anew, so that the database and the roles that it rests on are among the reads.
    authority_.reset();
    authority();
    // Likewise the path, if it is used. An enclosing recording must not inherit it either.
    path_.reset();
    const ScopeExit forget_path([&] { path_.reset(); });
    work();
  }
  return reads;
}

ObjectPtr CatalogSession::peek_latest(Oid oid) const {
  if (catalog_.version() == base_version_) return view_->find(oid);
  const auto own = std::ranges::find(changes_.rbegin(), changes_.rend(), oid, &CatalogChange::oid);
  if (own == changes_.rend()) return catalog_.current()->find(oid);
  CatalogReads::note_object(oid, own->object);
  return own->object;
}

RelationPtr CatalogSession::find_relation(const RelationName& name, LockMode mode, LockWait wait) {
  RelationPtr relation = peek_relation(name);
  while (relation != nullptr) {
    const std::uint64_t version = view_->version();
    if (!txn_.lock(relation->lock_tag(), mode, wait)) {
      throw SqlError(SqlState::kLockNotAvailable,
                     fmt::format("could not obtain lock on relation \"{}\"", spell(name)));
    }
    if (latest()->version() == version) break;
    const Oid locked = relation->oid;
    relation = peek_relation(name);
    if (relation != nullptr && relation->oid == locked) break;
  }
  if (relation != nullptr && !may_access(*relation)) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "cannot access temporary tables of other sessions");
  }
  return relation;
}

RelationPtr CatalogSession::require_relation(const RelationName& name, LockMode mode) {
  if (RelationPtr relation = find_relation(name, mode)) return relation;
  throw SqlError(SqlState::kUndefinedTable,
                 fmt::format("relation \"{}\" does not exist", spell(name)))
      .at(name.offset);
}

RelationPtr CatalogSession::lock_relation(Oid oid, LockMode mode) {
  const RelationPtr relation = latest()->find<Relation>(oid);
  if (relation == nullptr || (relation->database != database_ && relation->database != kNoOid)) {
    return nullptr;
  }
  txn_.lock(relation->lock_tag(), mode);
  return latest()->find<Relation>(oid);
}

RelationPtr CatalogSession::peek_relation(const RelationName& name) {
  for (const SchemaPtr& schema : schemas_to_search(name.schema)) {
    if (RelationPtr relation = view_->find_relation(schema->oid, name.name)) return relation;
  }
  return nullptr;
}

ObjectPtr CatalogSession::find_member(NameSpace names, std::string_view schema,
                                      std::string_view name) {
  for (const SchemaPtr& candidate : schemas_to_search(schema)) {
    if (ObjectPtr member = view_->find_named(names, candidate->oid, name)) return member;
  }
  return nullptr;
}

TypePtr CatalogSession::find_user_type(std::string_view schema, std::string_view name) {
  for (const SchemaPtr& candidate : schemas_to_search(schema)) {
    if (TypePtr entry = view_->find_type(candidate->oid, name)) return entry;
  }
  return nullptr;
}

const Type* CatalogSession::find_type(std::string_view schema, std::string_view name) {
  if (const Type* type = find_extension_type(*this, schemas_to_search(schema), name)) return type;
  const auto find_named = [&](std::string_view sought) -> const Type* {
    for (const SchemaPtr& candidate : schemas_to_search(schema)) {
      if (const TypePtr entry = view_->find_type(candidate->oid, sought)) return entry->type;
      const RelationPtr relation = view_->find_relation(candidate->oid, sought);
      if (const Type* type = relation ? row_type_of(*this, *relation) : nullptr) return type;
    }
    return nullptr;
  };
  if (const Type* type = find_named(name)) return type;
  const Type* element = name.starts_with('_') ? find_named(name.substr(1)) : nullptr;
  return element == nullptr ? nullptr : element->array_type();
}

const Type* CatalogSession::find_type(Oid oid) {
  const Type* type = catalog_.types().find(oid);
  if (type != nullptr && schema_of(*this, *type) == kNoOid) return nullptr;
  if (oid < kFirstUserOid) return type;
  const ObjectPtr entry = latest()->find(defining_object_of(type));
  return entry != nullptr && entry->database == database_ ? type : nullptr;
}

Oid CatalogSession::find_collation(std::string_view schema, std::string_view name) {
  const auto is_system = [](const SchemaPtr& searched) {
    return searched->oid == kSystemSchemaOid;
  };
  if (std::ranges::none_of(schemas_to_search(schema), is_system)) return kNoOid;
  // The standard's name for the order of code points.
  if (name == "ucs_basic") return kCCollationOid;
  const auto* found = std::ranges::find(kCollations, name, &Collation::name);
  return found == std::end(kCollations) ? kNoOid : found->oid;
}

const std::vector<SchemaPtr>& CatalogSession::resolved_path() {
  const std::uint64_t version = latest()->version();
  if (!path_ || path_->version != version || path_->setting != settings_.search_path) {
    path_ = ResolvedPath{settings_.search_path, version, search_path(true)};
  }
  return path_->schemas;
}

std::vector<SchemaPtr> CatalogSession::schemas_to_search(std::string_view schema) {
  if (schema.empty()) return resolved_path();
  SchemaPtr named = find_schema(schema);
  if (named == nullptr) return {};
  if (!may_use(*named)) throw permission_denied(*named);
  return {std::move(named)};
}

SchemaPtr CatalogSession::find_schema(std::string_view name) {
  if (name == kTemporarySchemaAlias) return latest()->find<SchemaEntry>(temporary_schema_);
  return latest()->find_schema(database_, name);
}

std::vector<SchemaPtr> CatalogSession::search_path(bool with_implicit) {
  std::vector<SchemaPtr> path;
  const auto is_new = [&](const SchemaPtr& schema) {
    return schema != nullptr &&
           std::ranges::none_of(path, [&](const SchemaPtr& s) { return s->oid == schema->oid; });
  };
  const auto names = split_identifiers(settings_.search_path, ',');
  for (const std::string& name : names.value_or(std::vector<std::string>())) {
    SchemaPtr schema = find_schema(name == "$user" ? user() : name);
    if (is_new(schema) && may_use(*schema)) path.push_back(std::move(schema));
  }
  if (!with_implicit) return path;
  for (const Oid implicit : {kSystemSchemaOid, temporary_schema_}) {
    SchemaPtr schema = latest()->find<SchemaEntry>(implicit);
    if (is_new(schema)) path.insert(path.begin(), std::move(schema));
  }
  return path;
}

bool CatalogSession::is_visible(const CatalogObject& member) {
  for (const SchemaPtr& schema : search_path(true)) {
    const ObjectPtr found =
        view_->find_named(member.object_class().names, schema->oid, member.key());
    if (found != nullptr) return found->oid == member.oid;
  }
  return false;
}

SchemaPtr CatalogSession::creation_schema(std::string_view name, Lifespan lifespan) {
  if (name == kTemporarySchemaAlias || (name.empty() && lifespan == Lifespan::kTemporary)) {
    return ensure_temporary_schema();
  }
  // The path may begin with the temporary schema before there is one.
  if (name.empty()) {
    const auto names = split_identifiers(settings_.search_path, ',');
    for (const std::string& listed : names.value_or(std::vector<std::string>())) {
      if (listed == kTemporarySchemaAlias) return ensure_temporary_schema();
      const SchemaPtr found = find_schema(listed == "$user" ? user() : listed);
      if (found != nullptr && may_use(*found)) break;
    }
  }
  SchemaPtr schema;
  do {
    if (!name.empty()) {
      schema = find_schema(name);
      if (schema == nullptr) {
        throw SqlError(SqlState::kInvalidSchemaName,
                       fmt::format("schema \"{}\" does not exist", name));
      }
    } else {
      const std::vector<SchemaPtr> path = search_path(false);
      if (path.empty()) {
        throw SqlError(SqlState::kInvalidSchemaName, "no schema has been selected to create in");
      }
      schema = path.front();
    }
  } while (!lock_object(schema->oid, LockMode::kAccessShare));

  if (schema->is_temporary && schema->oid != temporary_schema_) {
    throw SqlError(SqlState::kInvalidTableDefinition,
                   "cannot create relations in temporary schemas of other sessions");
  }
  if (lifespan == Lifespan::kTemporary && !schema->is_temporary) {
    throw SqlError(SqlState::kInvalidTableDefinition,
                   "cannot create temporary relation in non-temporary schema");
  }
  if (schema->database == kNoOid) {
    throw SqlError(SqlState::kInsufficientPrivilege,
                   fmt::format("permission denied for schema {}", schema->name))
        .detail("System catalog modifications are disallowed.");
  }
  if (schema->is_temporary) return ensure_temporary_schema();
  require_any(*schema, privilege::kCreate);
  return schema;
}

SchemaPtr CatalogSession::ensure_temporary_schema() {
  const ObjectPtr home = latest()->find(database_);
  if ((authority().privileges_on(*home) & privilege::kTemporary) == 0) {
    throw SqlError(SqlState::kInsufficientPrivilege,
                   fmt::format("permission denied to create temporary tables in database \"{}\"",
                               database_name_));
  }
  if (SchemaPtr existing = latest()->find<SchemaEntry>(temporary_schema_)) return existing;
  auto schema = std::make_shared<SchemaEntry>();
  schema->oid = catalog_.allocate_oid();
  schema->database = database_;
  schema->parent = database_;
  schema->name = fmt::format("pg_temp_{}", txn_.pid());
  schema->is_temporary = true;
  put(schema);
  set_temporary_schema(schema->oid);
  return schema;
}

void CatalogSession::drop_temporary_schema() {
  erase(temporary_schema_);
  set_temporary_schema(kNoOid);
}

void CatalogSession::set_temporary_schema(Oid schema) {
  txn_.on_rollback([this, previous = temporary_schema_] {
    temporary_schema_ = previous;
    path_.reset();
  });
  temporary_schema_ = schema;
  path_.reset();
}

bool CatalogSession::claim_name(NameSpace names, Oid parent, std::string_view name, LockWait wait) {
  const auto is_free = [&] {
    if (names == NameSpace::kSchemas) return latest()->find_schema(parent, name) == nullptr;
    return latest()->find_named(names, parent, name) == nullptr &&
           (names != NameSpace::kTypes || !has_extension_type(*this, parent, name));
  };
  return is_free() && txn_.lock(name_lock_tag(parent, name), LockMode::kExclusive, wait) &&
         is_free();
}

bool CatalogSession::lock_object(Oid oid, LockMode mode, LockWait wait) {
  return txn_.lock(object_lock_tag(oid), mode, wait) && latest()->find(oid) != nullptr;
}

void CatalogSession::keep_referenced_objects(const CatalogObject& object) {
  std::set<Oid> roles{object.owner};
  for (const AclItem& item : object.acl.value_or(Acl())) roles.insert({item.grantee, item.grantor});
  for (const Oid role : roles) {
    if (role >= kFirstUserOid && !lock_object(role, LockMode::kAccessShare)) {
      throw concurrently_dropped(role);
    }
  }

  std::set<Oid> added;
  for (const Dependency& edge : object.dependencies()) added.insert(edge.referenced.object);
  if (const ObjectPtr before = latest()->find(object.oid)) {
    for (const Dependency& edge : before->dependencies()) added.erase(edge.referenced.object);
  }
  // Whoever puts an object has locked its parent. Nobody else can reach the objects of a clone.
  added.erase(object.parent);
  added.erase(object.oid);
  for (const Oid type : implied_types_of(object)) added.erase(type);
  if (object.database != database_ && object.database != kNoOid) return;
  for (const Oid oid : added) {
    // The next start-up would not find what a stored object calls.
    const RoutinePtr routine = view_->find<RoutineEntry>(oid);
    if (routine != nullptr && routine->is_temporary && !is_temporary(object)) {
      throw unsupported("using a temporary function in a permanent object");
    }
    if (const Extension* extension = extension_of(oid)) keep_extension(*this, *extension);
    if (oid >= kFirstUserOid) keep_referenced_object(oid, object.kind == ObjectKind::kRole);
  }
}

void CatalogSession::keep_referenced_object(Oid oid, bool is_role) {
  ObjectPtr object = latest()->find(oid);
  if (object == nullptr && !is_role) object = latest()->holder_of(oid);
  if (object == nullptr) {
    // Otherwise it is the table that is being made, or a constant's number that means nothing.
    const Type* type = catalog_.types().find(oid);
    if (is_role || (type != nullptr && !type->is_array())) throw concurrently_dropped(oid);
    return;
  }
  if (object->object_class().granted_as == ObjectKind::kEnum)
    require_any(*object, privilege::kUsage);
  const auto* relation = object->as<Relation>();
  txn_.lock(relation != nullptr ? relation->lock_tag() : object_lock_tag(object->oid),
            LockMode::kAccessShare);
  if (latest()->find(object->oid) == nullptr) throw concurrently_dropped(oid);
}

void CatalogSession::put(std::shared_ptr<CatalogObject> object) {
  object->number_parts([&] { return catalog_.allocate_oid(); });
  keep_referenced_objects(*object);
  const Tid old_row = latest()->row_of(object->oid);
  if (old_row.is_valid()) catalog_.rows_->remove(txn_, old_row);
  // What is temporary is not stored, so a restart forgets it and drops its files.
  const ObjectPtr lasting = is_temporary(*object) ? nullptr : lasting_part_of(object, *view_);
  const Tid row = lasting == nullptr ? Tid{} : catalog_.rows_->insert(txn_, *lasting);
  if (const auto* relation = object->as<Relation>(); relation && relation->row_type != kNoOid) {
    WorkingSession::set_current(&txn_.interrupt());
    txn_.on_rollback(catalog_.types().propose_row_type(*relation));
  }
  const Oid oid = object->oid;
  record({oid, std::move(object), row});
}

void CatalogSession::erase(Oid oid) {
  const Tid old_row = latest()->row_of(oid);
  if (old_row.is_valid()) catalog_.rows_->remove(txn_, old_row);
  record({.oid = oid});
}

bool CatalogSession::is_temporary(const CatalogObject& object) const {
  if (const auto* schema = object.as<SchemaEntry>()) return schema->is_temporary;
  const ObjectPtr parent = view_->find(object.parent);
  return parent != nullptr && is_temporary(*parent);
}

void CatalogSession::record(CatalogChange change) {
  if (changes_.empty()) {
    txn_.set_publisher([this](FunctionRef<void()> make_visible) {
      if (changes_.empty()) return make_visible();
      catalog_.publish(changes_, make_visible);
      changes_.clear();
    });
  }
  txn_.on_rollback([this, kept = changes_.size()] {
    changes_.resize(kept);
    base_version_ = 0;
  });
  changes_.push_back(std::move(change));
  view_ = catalog_.apply(*view_, {&changes_.back(), 1});
}

SequencePtr CatalogSession::lock_sequence(Oid oid, Privileges any_of) {
  const RelationPtr relation = lock_relation(oid, LockMode::kRowExclusive);
  if (relation == nullptr) {
    throw SqlError(SqlState::kUndefinedTable,
                   fmt::format("relation with OID {} does not exist", oid));
  }
  if (relation->kind != ObjectKind::kSequence) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("\"{}\" is not a sequence", relation->name));
  }
  if (!may_access(*relation)) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "cannot access temporary tables of other sessions");
  }
  // As in PostgreSQL, whoever may write an identity column needs nothing more for its sequence.
  const auto* sequence = relation->as<SequenceEntry>();
  const TablePtr table = is_superuser() ? nullptr : view_->find<TableEntry>(sequence->owning_table);
  const bool is_identity = table != nullptr && table->columns[sequence->owning_column].identity !=
                                                   Column::Identity::kNone;
  const Privileges writes = privilege::kInsert | privilege::kUpdate;
  if (!is_identity || any_of != kToAdvance || (authority().privileges_on(*table) & writes) == 0) {
    require_any(*relation, any_of);
  }
  return entry_cast<SequenceEntry>(relation);
}

std::int64_t CatalogSession::next_value(Oid sequence) {
  const std::int64_t value = catalog_.sequences().next(txn_, *lock_sequence(sequence, kToAdvance));
  current_values_[sequence] = value;
  last_sequence_ = sequence;
  return value;
}

std::int64_t CatalogSession::current_value(Oid sequence) {
  const SequencePtr entry = lock_sequence(sequence, privilege::kUsage | privilege::kSelect);
  const auto found = current_values_.find(sequence);
  if (found == current_values_.end()) {
    throw SqlError(
        SqlState::kObjectNotInPrerequisiteState,
        fmt::format("currval of sequence \"{}\" is not yet defined in this session", entry->name));
  }
  return found->second;
}

std::int64_t CatalogSession::last_value() {
  if (latest()->find(last_sequence_) == nullptr) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   "lastval is not yet defined in this session");
  }
  return current_value(last_sequence_);
}

void CatalogSession::set_value(Oid sequence, std::int64_t value, bool is_called) {
  const SequencePtr entry = lock_sequence(sequence, privilege::kUpdate);
  const SequenceOptions& options = entry->options;
  if (value < options.min || value > options.max) {
    throw SqlError(SqlState::kNumericValueOutOfRange,
                   fmt::format("setval: value {} is out of bounds for sequence \"{}\" ({}..{})",
                               value, entry->name, options.min, options.max));
  }
  catalog_.sequences().set(txn_, entry->counter, {value, is_called});
  if (is_called) current_values_[sequence] = value;
}

void CatalogSession::forget_sequence_values() {
  current_values_.clear();
  last_sequence_ = kNoOid;
}

}  // namespace sw
