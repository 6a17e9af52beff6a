#include "commands/ddl/database_clone.h"

#include <type_traits>
#include <unordered_map>

#include "catalog/sequence_store.h"
#include "catalog/user_types.h"
#include "commands/ddl/enums.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/table_storage.h"
#include "expr/serialization.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

class DatabaseClone {
 public:
  DatabaseClone(Command& command, Oid source, Oid target) : command_(command) {
    new_oids_[source] = target;
    for (const ObjectPtr& object : command.latest()->objects_in(source)) {
      if (object->database != source || command.catalog().is_temporary(*object)) continue;
      new_oids_[object->oid] = command.allocate_oid();
      objects_.push_back(object);
    }
  }

  void run() {
    copy_all<SchemaEntry>();
    copy_all<ExtensionEntry>();
    copy_all<DefaultPrivilegesEntry>();
    copy_all<EnumEntry>();
    copy_all<SequenceEntry>();
    copy_all<TableEntry>();
    copy_all<IndexEntry>();
    copy_all<ViewEntry>();
    copy_all<StatisticsEntry>();
  }

 private:
  // What all databases share keeps its oid.
  void renumber(Oid& oid) const {
    if (const auto found = new_oids_.find(oid); found != new_oids_.end()) oid = found->second;
  }

  const Type* cloned_type(Oid oid) const {
    renumber(oid);
    return command_.catalog().catalog().types().find(oid);
  }

  void renumber(const Type*& type) const {
    if (defining_object_of(type) != kNoOid) type = cloned_type(type->oid());
  }

  void renumber(Column& column) const {
    renumber(column.type.type);
    renumber(column.default_value);
    renumber(column.generated);
  }

  void renumber(ExprPtr& expr) const {
    if (expr == nullptr) return;
    // The stored form names every type by its oid, wherever it is in the tree.
    expr = deserialize_expr(serialize_expr(*expr), command_.binding().functions,
                            [&](Oid type) { return cloned_type(type); });
    expr = rewrite(expr, [&](const Expr& node) -> ExprPtr {
      const auto* constant = node.as<ConstantNode>();
      if (constant == nullptr || node.type.type != regclass_type()) return nullptr;
      if (constant->value.get().is_null()) return nullptr;
      auto relation = static_cast<Oid>(constant->value.get().as_int());
      renumber(relation);
      return make_constant(node.type, Value::from_int(relation));
    });
  }

  template <typename Entry>
  void copy_all() {
    for (const ObjectPtr& object : objects_) {
      const auto* original = object->as<Entry>();
      if (original == nullptr) continue;
      Entry copy = *original;
      for (Oid* oid : {&copy.oid, &copy.database, &copy.parent}) renumber(*oid);
      if constexpr (std::is_base_of_v<Relation, Entry>) {
        for (Column& column : copy.columns) renumber(column);
      }
      finish(*original, std::move(copy));
    }
  }

  template <typename Entry>
  void put(Entry entry) {
    command_.catalog().put(std::make_shared<Entry>(std::move(entry)));
  }

  void finish(const SchemaEntry& /*original*/, SchemaEntry copy) { put(std::move(copy)); }
  void finish(const StatisticsEntry& /*original*/, StatisticsEntry copy) { put(std::move(copy)); }

  void finish(const ExtensionEntry& /*original*/, ExtensionEntry copy) {
    renumber(copy.schema);
    put(std::move(copy));
  }

  void finish(const DefaultPrivilegesEntry& /*original*/, DefaultPrivilegesEntry copy) {
    renumber(copy.schema);
    put(std::move(copy));
  }

  void finish(const EnumEntry& original, EnumEntry copy) {
    register_enum(command_, copy);
    new_oids_[original.array_oid] = copy.array_oid;
    put(std::move(copy));
  }

  void finish(const ViewEntry& /*original*/, ViewEntry copy) {
    for (ViewSource& source : copy.sources) renumber(source.relation);
    for (ViewTypeName& name : copy.type_names) renumber(name.type);
    put(std::move(copy));
  }

  void finish(const SequenceEntry& original, SequenceEntry copy) {
    SequenceStore& sequences = command_.sequences();
    renumber(copy.owning_table);
    copy.counter = command_.allocate_oid();
    sequences.create(command_.txn(), copy.counter, sequences.position(original.counter).value());
    put(std::move(copy));
  }

  void finish(const TableEntry& original, TableEntry copy) {
    for (CheckConstraint& check : copy.checks) {
      check.oid = command_.allocate_oid();
      renumber(check.condition);
    }
    for (ForeignKey& key : copy.foreign_keys) {
      key.oid = command_.allocate_oid();
      renumber(key.referenced_table);
      renumber(key.referenced_index);
    }
    create_table_files(command_, copy);
    copy_table_rows(command_, original, copy);
    put(std::move(copy));
  }

  void finish(const IndexEntry& original, IndexEntry copy) {
    original.index->require_valid();
    renumber(copy.table);
    IndexDefinition& definition = copy.definition;
    for (ExprPtr& value : definition.values) renumber(value);
    for (IndexColumn& column : definition.shape.keys) renumber(column.key.type);
    for (const Type*& type : definition.shape.included) renumber(type);
    renumber(definition.predicate);
    if (definition.exclusion) renumber(definition.exclusion->conflict);
    if (copy.constraint_oid != kNoOid) copy.constraint_oid = command_.allocate_oid();
    const TablePtr table = command_.get<TableEntry>(copy.table);
    build_index_file(command_, *table, std::move(copy), "CREATE INDEX");
  }

  Command& command_;
  std::vector<ObjectPtr> objects_;
  std::unordered_map<Oid, Oid> new_oids_;
};

}  // namespace

void clone_database(Command& command, Oid source, Oid target) {
  DatabaseClone(command, source, target).run();
}

}  // namespace sw
