#include "catalog/stored_expression.h"
#include "catalog/user_types.h"
#include "system_views/builtin_numbers.h"
#include "system_views/catalog_numbers.h"
#include "system_views/definitions.h"
#include "system_views/relations/relations.h"

namespace sw {
namespace {

Value attribute_numbers(SystemRows& rows, const std::vector<ColumnNo>& columns) {
  std::vector<std::int64_t> numbers(columns.begin(), columns.end());
  for (std::int64_t& number : numbers) ++number;
  return numbers.empty() ? Value() : rows.integers(numbers);
}

// An expression has the number zero.
Value constrained_attributes(SystemRows& rows, const TableConstraint& constraint) {
  if (constraint.index == nullptr) return attribute_numbers(rows, constraint.columns());
  std::vector<std::int64_t> numbers(constraint.index->definition.shape.keys.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (const auto column = constraint.index->table_column(i)) numbers[i] = *column + 1;
  }
  return rows.integers(numbers);
}

Value exclusion_operators(SystemRows& rows, const TableConstraint& constraint) {
  if (constraint.type() != 'x') return {};
  const Exclusion& exclusion = constraint.index->definition.exclusion.value();
  const std::vector<ExprPtr> calls =
      exclusion.operators.size() == 1 ? std::vector{exclusion.conflict} : exclusion.conflict->args;
  const FunctionNumbers functions(rows.session().catalog().functions());
  std::vector<std::int64_t> oids;
  for (const ExprPtr& expr : calls) {
    const auto* call = expr->as<CallNode>();
    oids.push_back(call == nullptr ? kNoOid : functions.oid_of(call->function));
  }
  return rows.integers(oids);
}

char action_letter(ForeignKey::Action action) { return "arcnd"[static_cast<int>(action)]; }

void add_foreign_key_row(SystemRows& rows, const TableEntry& table, const ForeignKey& key) {
  rows.add({{"oid", key.oid},
            {"conname", key.name},
            {"connamespace", table.parent},
            {"contype", 'f'},
            {"condeferrable", key.is_deferrable},
            {"condeferred", key.is_initially_deferred},
            {"convalidated", key.is_validated},
            {"conrelid", table.oid},
            {"conindid", key.referenced_index},
            {"confrelid", key.referenced_table},
            {"confupdtype", action_letter(key.on_update)},
            {"confdeltype", action_letter(key.on_delete)},
            {"confmatchtype", key.match_full ? 'f' : 's'},
            {"conkey", attribute_numbers(rows, key.columns)},
            {"confkey", attribute_numbers(rows, key.referenced_columns)}});
}

void add_constraint_row(SystemRows& rows, const TableConstraint& constraint) {
  const TableEntry& table = *constraint.table;
  const bool is_check = constraint.check != nullptr;
  const NodeTree condition{NodeTree::Part::kCheck, table.oid, constraint.oid};
  rows.add({{"oid", constraint.oid},
            {"conname", constraint.name},
            {"connamespace", table.parent},
            {"contype", constraint.type()},
            {"convalidated", !is_check || constraint.check->is_validated},
            {"conrelid", table.oid},
            {"conindid", is_check ? kNoOid : constraint.index->oid},
            {"connoinherit", !is_check},
            {"conkey", constrained_attributes(rows, constraint)},
            {"conexclop", exclusion_operators(rows, constraint)},
            {"conbin", only_if(is_check, condition.text())}});
}

void produce_constraints(SystemRows& rows) {
  for (const TablePtr& table : rows.all<TableEntry>()) {
    for (const TableConstraint& constraint : constraints_of(rows.catalog(), table)) {
      if (constraint.foreign_key != nullptr) {
        add_foreign_key_row(rows, *table, *constraint.foreign_key);
      } else {
        add_constraint_row(rows, constraint);
      }
    }
  }
}

// The rows of pg_depend. The letters are its own: normal, automatic and internal.
class DependencyRows {
 public:
  explicit DependencyRows(SystemRows& rows) : rows_(rows) {}

  void produce() {
    for (const RelationPtr& relation : rows_.all<Relation>()) {
      if (relation->database == kNoOid) continue;
      if (const auto* index = relation->as<IndexEntry>()) {
        add_index(*index);
        continue;
      }
      add({kPgClassOid, relation->oid}, {kPgNamespaceOid, relation->parent}, 'n');
      add_column_types(*relation);
      if (const auto* sequence = relation->as<SequenceEntry>()) add_sequence(*sequence);
      if (const auto* view = relation->as<ViewEntry>()) add_view(*view);
      if (const TablePtr table = entry_cast<TableEntry>(relation)) add_constraints(table);
    }
    for (const EnumPtr& type : rows_.all<EnumEntry>()) {
      add({kPgTypeOid, type->oid}, {kPgNamespaceOid, type->parent}, 'n');
      add({kPgTypeOid, type->array_oid}, {kPgTypeOid, type->oid}, 'i');
    }
    for (const auto& extension : rows_.all<ExtensionEntry>()) {
      add({kPgExtensionOid, extension->oid}, {kPgNamespaceOid, extension->schema}, 'n');
    }
    for (const auto& [oid, table, column] : number_defaults(rows_.all<TableEntry>())) {
      add({kPgAttrdefOid, oid}, {kPgClassOid, table->oid, column + 1}, 'a');
      for (const Oid named : relations_named_by(table->columns[column].default_value)) {
        add({kPgAttrdefOid, oid}, {kPgClassOid, named}, 'n');
      }
    }
  }

 private:
  struct Address {
    Oid catalog;
    Oid object;
    int column = 0;
  };

  void add(Address dependent, Address referenced, char type) {
    rows_.add({{"classid", dependent.catalog},
               {"objid", dependent.object},
               {"objsubid", dependent.column},
               {"refclassid", referenced.catalog},
               {"refobjid", referenced.object},
               {"refobjsubid", referenced.column},
               {"deptype", type}});
  }

  void add_columns(Address dependent, Oid table, const std::vector<ColumnNo>& columns, char type) {
    for (const ColumnNo column : columns) add(dependent, {kPgClassOid, table, column + 1}, type);
    if (columns.empty()) add(dependent, {kPgClassOid, table}, type);
  }

  void add_column_types(const Relation& relation) {
    for (const ColumnNo column : relation.live_columns()) {
      const Type* type = relation.columns[column].type.type;
      if (defining_object_of(type) == kNoOid) continue;
      add({kPgClassOid, relation.oid, column + 1}, {kPgTypeOid, type->oid()}, 'n');
    }
  }

  void add_index(const IndexEntry& index) {
    const Address self{kPgClassOid, index.oid};
    if (index.constraint_oid != kNoOid) {
      add(self, {kPgConstraintOid, index.constraint_oid}, 'i');
    } else {
      add_columns(self, index.table, to_numbers(columns_used_by(index.definition)), 'a');
    }
  }

  void add_sequence(const SequenceEntry& sequence) {
    if (sequence.owning_table == kNoOid) return;
    add_columns({kPgClassOid, sequence.oid}, sequence.owning_table, {sequence.owning_column},
                is_for_identity(rows_.catalog(), sequence) ? 'i' : 'a');
  }

  void add_view(const ViewEntry& view) {
    const Address rule{kPgRewriteOid, view.oid};
    add(rule, {kPgClassOid, view.oid}, 'i');
    for (const ViewSource& source : view.sources) {
      add_columns(rule, source.relation, source.used_columns, 'n');
    }
    for (const ViewTypeName& name : view.type_names) add(rule, {kPgTypeOid, name.type}, 'n');
  }

  void add_constraints(const TablePtr& table) {
    for (const TableConstraint& constraint : constraints_of(rows_.catalog(), table)) {
      const Address self{kPgConstraintOid, constraint.oid};
      add_columns(self, table->oid, constraint.columns(), 'a');
      if (const ForeignKey* key = constraint.foreign_key) {
        add_columns(self, key->referenced_table, key->referenced_columns, 'n');
        add(self, {kPgClassOid, key->referenced_index}, 'n');
      }
    }
  }

  SystemRows& rows_;
};

void produce_descriptions(SystemRows& rows) {
  const auto add = [&](Oid catalog, Oid object, std::size_t column, const std::string& comment) {
    if (comment.empty()) return;
    rows.add({{"objoid", object},
              {"classoid", catalog},
              {"objsubid", column},
              {"description", comment}});
  };
  for (const SchemaPtr& schema : rows.all<SchemaEntry>()) {
    add(kPgNamespaceOid, schema->oid, 0, schema->comment);
  }
  for (const auto& extension : rows.all<ExtensionEntry>()) {
    add(kPgExtensionOid, extension->oid, 0, extension->comment);
  }
  for (const EnumPtr& type : rows.all<EnumEntry>()) add(kPgTypeOid, type->oid, 0, type->comment);
  for (const TablePtr& table : rows.all<TableEntry>()) {
    for (const TableConstraint& constraint : constraints_of(rows.catalog(), table)) {
      add(kPgConstraintOid, constraint.oid, 0, constraint.comment());
    }
  }
  for (const RelationPtr& relation : rows.all<Relation>()) {
    add(kPgClassOid, relation->oid, 0, relation->comment);
    for (std::size_t i = 0; i < relation->columns.size(); ++i) {
      add(kPgClassOid, relation->oid, i + 1, relation->columns[i].comment);
    }
  }
}

}  // namespace

std::vector<SystemRelation> constraint_catalogs() {
  return {
      {kPgConstraintOid, "pg_constraint",
       "oid oid, conname name, connamespace oid, contype char, condeferrable bool = f, "
       "condeferred bool = f, convalidated bool, conrelid oid, contypid oid = 0, conindid oid, "
       "conparentid oid = 0, confrelid oid = 0, confupdtype char = \\040, "
       "confdeltype char = \\040, confmatchtype char = \\040, conislocal bool = t, "
       "coninhcount int4 = 0, connoinherit bool = t, conkey _int2, confkey _int2, conpfeqop _oid, "
       "conppeqop _oid, conffeqop _oid, confdelsetcols _int2, conexclop _oid, conbin pg_node_tree",
       produce_constraints},
      {2608, "pg_depend",
       "classid oid, objid oid, objsubid int4, refclassid oid, refobjid oid, refobjsubid int4, "
       "deptype char",
       [](SystemRows& rows) { DependencyRows(rows).produce(); }},
      {2609, "pg_description", "objoid oid, classoid oid, objsubid int4, description text",
       produce_descriptions},
  };
}

}  // namespace sw
