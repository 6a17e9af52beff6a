// pg_depend: the dependency graph, in PostgreSQL's terms. There a default, a constraint, a view's
// rule and a row type are objects of their own, which takes some edges that the graph does not
// need.
#include <algorithm>

#include "catalog/entries/trigger_entry.h"
#include "system_views/catalog_numbers.h"
#include "system_views/extension_members.h"
#include "system_views/relations/relations.h"

namespace sw {
namespace {

// The letters are pg_depend's own: normal, automatic, internal and of an extension.
class DependencyRows {
 public:
  explicit DependencyRows(SystemRows& rows) : rows_(rows) {}

  void produce() {
    for (const ObjectPtr& object : rows_.objects()) {
      if (object->database == kNoOid || object->kind == ObjectKind::kStatistics) continue;
      for (const Dependency& edge : object->dependencies()) add_edge(*object, edge);
      add_internal_edges(*object);
    }
    for (const Extension& extension : available_extensions()) add_members(extension);
  }

 private:
  struct Address {
    Oid catalog;
    Oid object;
    std::uint32_t column = 0;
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

  void add_members(const Extension& extension) {
    const ExtensionPtr entry = installation_of(rows_.session(), extension);
    if (entry == nullptr || !rows_.may_want({{"refobjid", entry->oid}})) return;
    for (const auto [catalog, oid] : members_of(extension, rows_.session().catalog().functions())) {
      add({catalog, oid}, {kPgExtensionOid, entry->oid}, 'e');
    }
  }

  void add_edge(const CatalogObject& dependent, const Dependency& edge) {
    const Extension* extension = extension_of(edge.referenced.object);
    ObjectPtr referenced = extension == nullptr ? rows_.catalog().find(edge.referenced.object)
                                                : installation_of(rows_.session(), *extension);
    const bool is_to_type = referenced == nullptr;
    if (is_to_type) referenced = holder_of_type(edge.referenced.object);
    // The sequence of an identity column says so by its own edge.
    if (referenced == nullptr || edge.kind == Dependency::Kind::kRequired) return;
    Address from = address_of(dependent, edge.dependent);
    Address to = is_to_type ? Address{kPgTypeOid, edge.referenced.object}
                            : address_of(*referenced, edge.referenced);
    if (dependent.kind == ObjectKind::kComposite && edge.dependent.is_whole()) {
      from = {kPgTypeOid, dependent.as<Relation>()->row_type};
    }
    if (has_select_rule(dependent) && edge.dependent.is_whole() &&
        referenced->oid != dependent.parent) {
      from.catalog = kPgRewriteOid;
      to = constraint_of(*referenced).value_or(to);
    }
    const auto* sequence = dependent.as<SequenceEntry>();
    const bool is_automatic = edge.kind == Dependency::Kind::kAutomatic;
    const bool is_identity = sequence != nullptr && is_for_identity(rows_.catalog(), *sequence);
    if (is_automatic && extension != nullptr && dependent.kind == ObjectKind::kSearchDictionary) {
      return add(from, to, 'e');
    }
    if (is_automatic) from = constraint_of(dependent).value_or(from);
    add(from, to, is_automatic ? (is_identity ? 'i' : 'a') : 'n');
  }

  // Null unless it is a row type or an array type.
  ObjectPtr holder_of_type(Oid type) const {
    const ObjectPtr holder = rows_.catalog().holder_of(type);
    return holder != nullptr && std::ranges::count(implied_types_of(*holder), type) > 0 ? holder
                                                                                        : nullptr;
  }

  static Address address_of(const CatalogObject& object, const ObjectAddress& address) {
    Address whole{static_cast<Oid>(object.object_class().names), object.oid};
    if (address.part == ObjectAddress::Part::kConstraint) return {kPgConstraintOid, address.member};
    if (address.part == ObjectAddress::Part::kColumn) whole.column = address.member + 1;
    const auto* table = object.as<Relation>();
    if (address.part != ObjectAddress::Part::kDefault || table == nullptr) return whole;
    const Column& column = table->columns[address.member];
    return shown_default_of(column) == nullptr ? whole : Address{kPgAttrdefOid, column.default_oid};
  }

  static std::optional<Address> constraint_of(const CatalogObject& object) {
    const auto* index = object.as<IndexEntry>();
    if (index == nullptr || index->constraint_oid == kNoOid) return std::nullopt;
    return Address{kPgConstraintOid, index->constraint_oid};
  }

  void add_internal_edges(const CatalogObject& object) {
    const Address self = address_of(object, {object.oid});
    if (const std::optional<Address> constraint = constraint_of(object))
      add(self, *constraint, 'i');
    if (const auto* trigger = object.as<TriggerEntry>(); trigger && trigger->is_constraint()) {
      add({kPgConstraintOid, trigger->constraint_oid}, self, 'i');
    }
    if (has_select_rule(object)) add({kPgRewriteOid, object.oid}, self, 'i');
    if (const auto* type = object.as<TypeEntry>()) add({kPgTypeOid, type->array_oid}, self, 'i');
    const auto* relation = object.as<Relation>();
    if (relation == nullptr || relation->row_type == kNoOid) return;
    const Address row_type{kPgTypeOid, relation->row_type};
    if (object.kind == ObjectKind::kComposite) {
      add(self, row_type, 'i');
    } else {
      add(row_type, self, 'i');
    }
    add({kPgTypeOid, relation->row_array_type}, row_type, 'i');
  }

  SystemRows& rows_;
};

}  // namespace

SystemRelation dependency_catalog() {
  return {2608, "pg_depend",
          "classid oid, objid oid, objsubid int4, refclassid oid, refobjid oid, refobjsubid int4, "
          "deptype char",
          [](SystemRows& rows) { DependencyRows(rows).produce(); }};
}

}  // namespace sw
