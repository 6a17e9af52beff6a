// A domain: another type, with a default and constraints.
#pragma once

#include <vector>

#include "catalog/entries/table_entry.h"
#include "catalog/entries/type_entry.h"
#include "expr/domain_rules.h"

namespace sw {

struct DomainEntry : EntryOf<ObjectKind::kDomain, TypeEntry> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;
  std::string describe_part(const ObjectAddress& part) const override;
  void remove_part(const ObjectAddress& part) override;
  void derive() override;
  std::unique_ptr<Type> make_type() const override;
  void announce() const override;

  // It may be another domain.
  ColumnType base;
  // As in Column.
  Oid collation = kNoOid;
  bool not_null = false;
  // Null if there is none; else of the base type.
  ExprPtr default_value;
  // Sorted by name, which is the order in which they are checked. VALUE is column 0.
  std::vector<CheckConstraint> checks;

  // Derived.
  std::shared_ptr<const DomainRules> rules;
};

using DomainPtr = std::shared_ptr<const DomainEntry>;

}  // namespace sw
