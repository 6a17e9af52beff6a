#include "catalog/entries/domain_entry.h"
#include "catalog/stored_expression.h"
#include "catalog/user_types.h"
#include "expr/function.h"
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
  std::vector<std::int64_t> oids(exclusion.operators.size());
  for (std::size_t key = 0; key < oids.size(); ++key) oids[key] = exclusion.operator_of(key).oid;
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
            {"confdelsetcols", attribute_numbers(rows, key.set_columns)},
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
            {"condeferrable", constraint.is_deferrable()},
            {"condeferred", constraint.is_initially_deferred()},
            {"convalidated", !is_check || constraint.check->is_validated},
            {"conrelid", table.oid},
            {"conindid", constraint.index == nullptr ? kNoOid : constraint.index->oid},
            {"connoinherit", !is_check},
            {"conkey", constrained_attributes(rows, constraint)},
            {"conexclop", exclusion_operators(rows, constraint)},
            {"conbin", only_if(is_check, condition.text())}});
}

void add_domain_check_row(SystemRows& rows, const DomainEntry& domain,
                          const CheckConstraint& check) {
  rows.add({{"oid", check.oid},
            {"conname", check.name},
            {"connamespace", domain.parent},
            {"contype", 'c'},
            {"convalidated", check.is_validated},
            {"conrelid", kNoOid},
            {"contypid", domain.oid},
            {"conindid", kNoOid},
            {"connoinherit", false},
            {"conbin", NodeTree{NodeTree::Part::kCheck, domain.oid, check.oid}.text()}});
}

void produce_constraints(SystemRows& rows) {
  for (const DomainPtr& domain : rows.all<DomainEntry>()) {
    for (const CheckConstraint& check : domain->checks) add_domain_check_row(rows, *domain, check);
  }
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

void produce_descriptions(SystemRows& rows) {
  const auto add = [&](Oid catalog, Oid object, std::size_t column, const std::string& comment) {
    if (comment.empty()) return;
    rows.add({{"objoid", object},
              {"classoid", catalog},
              {"objsubid", column},
              {"description", comment}});
  };
  for (const ObjectPtr& object : rows.objects()) {
    // Those of databases and roles are in pg_shdescription.
    if (object->kind == ObjectKind::kDatabase || object->kind == ObjectKind::kRole) continue;
    if (object->kind == ObjectKind::kComposite) {
      add(kPgTypeOid, object->as<Relation>()->row_type, 0, object->comment);
      continue;
    }
    add(static_cast<Oid>(object->object_class().names), object->oid, 0, object->comment);
  }
  for (const DomainPtr& domain : rows.all<DomainEntry>()) {
    for (const CheckConstraint& check : domain->checks) {
      add(kPgConstraintOid, check.oid, 0, check.comment);
    }
  }
  for (const TablePtr& table : rows.all<TableEntry>()) {
    for (const TableConstraint& constraint : constraints_of(rows.catalog(), table)) {
      add(kPgConstraintOid, constraint.oid, 0, constraint.comment());
    }
  }
  for (const RelationPtr& relation : rows.all<Relation>()) {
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
      dependency_catalog(),
      {2609, "pg_description", "objoid oid, classoid oid, objsubid int4, description text",
       produce_descriptions},
  };
}

}  // namespace sw
