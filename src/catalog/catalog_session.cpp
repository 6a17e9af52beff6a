#include "catalog/catalog_session.h"

#include <algorithm>

#include "base/scope_exit.h"
#include "catalog/identifier_list.h"
#include "catalog/sequence_store.h"
#include "catalog/store/catalog_rows.h"
#include "txn/transaction.h"

namespace sw {
namespace {

constexpr std::string_view kTemporarySchemaAlias = "pg_temp";

LockTag object_lock_tag(Oid oid) { return {LockTag::Kind::kObject, 0, oid}; }

// Two names that hash alike merely wait for each other.
LockTag name_lock_tag(Oid parent, std::string_view name) {
  return {LockTag::Kind::kObject, std::uint64_t{parent} + 1, std::hash<std::string_view>{}(name)};
}

std::string spell(const RelationName& name) {
  if (name.schema.empty()) return std::string(name.name);
  return fmt::format("{}.{}", name.schema, name.name);
}

}  // namespace

CatalogSession::CatalogSession(Catalog& catalog, Transaction& txn, std::string_view database,
                               std::string user)
    : catalog_(catalog), txn_(txn), database_name_(database), user_(std::move(user)) {
  txn.begin(Isolation::kReadCommitted);
  const ScopeExit unlock([&] { txn.rollback(); });
  DatabasePtr entry = latest()->find_database(database);
  // It may have been dropped or renamed while this waited.
  if (entry != nullptr && lock_object(entry->oid, LockMode::kAccessShare)) {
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
  catalog.add_connection(txn.interrupt(), database_);
}

CatalogSession::~CatalogSession() { catalog_.remove_connection(txn_.interrupt()); }

void CatalogSession::catch_up() {
  const CatalogSnapshotPtr published = catalog_.current();
  view_ = changes_.empty() ? published : catalog_.apply(*published, changes_);
  base_version_ = published->version();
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
  if (!name.schema.empty()) {
    const SchemaPtr schema = find_schema(name.schema);
    return schema == nullptr ? nullptr : view_->find_relation(schema->oid, name.name);
  }
  for (const SchemaPtr& schema : search_path(true)) {
    if (RelationPtr relation = view_->find_relation(schema->oid, name.name)) return relation;
  }
  return nullptr;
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
  const auto names = split_identifiers(txn_.settings().search_path, ',');
  for (const std::string& name : names.value_or(std::vector<std::string>())) {
    SchemaPtr schema = find_schema(name == "$user" ? user_ : name);
    if (is_new(schema)) path.push_back(std::move(schema));
  }
  if (!with_implicit) return path;
  for (const Oid implicit : {kSystemSchemaOid, temporary_schema_}) {
    SchemaPtr schema = latest()->find<SchemaEntry>(implicit);
    if (is_new(schema)) path.insert(path.begin(), std::move(schema));
  }
  return path;
}

bool CatalogSession::is_visible(const Relation& relation) {
  const RelationPtr found = peek_relation({.name = relation.name});
  return found != nullptr && found->oid == relation.oid;
}

SchemaPtr CatalogSession::creation_schema(std::string_view name, Lifespan lifespan) {
  if (name == kTemporarySchemaAlias || (name.empty() && lifespan == Lifespan::kTemporary)) {
    return ensure_temporary_schema();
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
  return schema;
}

SchemaPtr CatalogSession::ensure_temporary_schema() {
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
  txn_.on_rollback([this, previous = temporary_schema_] { temporary_schema_ = previous; });
  temporary_schema_ = schema;
}

bool CatalogSession::claim_name(Oid parent, std::string_view name, LockWait wait) {
  const auto is_free = [&] {
    const CatalogSnapshot& now = *latest();
    if (parent == kNoOid) return now.find_database(name) == nullptr;
    if (now.find<DatabaseEntry>(parent) != nullptr) return now.find_schema(parent, name) == nullptr;
    return now.find_relation(parent, name) == nullptr;
  };
  return is_free() && txn_.lock(name_lock_tag(parent, name), LockMode::kExclusive, wait) &&
         is_free();
}

bool CatalogSession::lock_object(Oid oid, LockMode mode) {
  txn_.lock(object_lock_tag(oid), mode);
  return latest()->find(oid) != nullptr;
}

void CatalogSession::put(ObjectPtr object) {
  const Tid old_row = latest()->row_of(object->oid);
  if (old_row.is_valid()) catalog_.rows_->remove(txn_, old_row);
  // What is temporary is not stored, so a restart forgets it and drops its files.
  const Tid row = is_temporary(*object) ? Tid{} : catalog_.rows_->insert(txn_, *object);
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
    txn_.on_commit([this] {
      catalog_.publish(changes_);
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

SequencePtr CatalogSession::lock_sequence(Oid oid) {
  const RelationPtr relation = lock_relation(oid, LockMode::kRowExclusive);
  if (relation == nullptr) {
    throw SqlError(SqlState::kUndefinedTable,
                   fmt::format("relation with OID {} does not exist", oid));
  }
  if (relation->kind != ObjectKind::kSequence) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("\"{}\" is not a sequence", relation->name));
  }
  return entry_cast<SequenceEntry>(relation);
}

std::int64_t CatalogSession::next_value(Oid sequence) {
  const std::int64_t value = catalog_.sequences().next(txn_, *lock_sequence(sequence));
  current_values_[sequence] = value;
  last_sequence_ = sequence;
  return value;
}

std::int64_t CatalogSession::current_value(Oid sequence) {
  const SequencePtr entry = lock_sequence(sequence);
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
  const SequencePtr entry = lock_sequence(sequence);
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
