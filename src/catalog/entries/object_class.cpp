#include "catalog/entries/object_class.h"

#include "base/sql_error.h"
#include "catalog/entries/database_entry.h"
#include "catalog/entries/domain_entry.h"
#include "catalog/entries/enum_entry.h"
#include "catalog/entries/index_entry.h"
#include "catalog/entries/role_entry.h"
#include "catalog/entries/sequence_entry.h"
#include "catalog/entries/statistics_entry.h"
#include "catalog/entries/table_entry.h"
#include "catalog/entries/view_entry.h"
#include "catalog/entries/virtual_table_entry.h"

namespace sw {
namespace {

// In the order of their kinds.
constexpr const ObjectClass* kObjectClasses[] = {
    &DatabaseEntry::kClass,     &SchemaEntry::kClass,     &TableEntry::kClass,
    &IndexEntry::kClass,        &SequenceEntry::kClass,   &ViewEntry::kClass,
    &VirtualTableEntry::kClass, &StatisticsEntry::kClass, &ExtensionEntry::kClass,
    &RoleEntry::kClass,         &EnumEntry::kClass,       &DefaultPrivilegesEntry::kClass,
    &DomainEntry::kClass,
};

}  // namespace

const ObjectClass& class_of(ObjectKind kind) {
  const std::size_t position = static_cast<std::size_t>(kind) - 1;
  if (position < std::size(kObjectClasses)) return *kObjectClasses[position];
  throw corrupted(
      fmt::format("the catalog holds an object of unknown kind {}", static_cast<int>(kind)));
}

}  // namespace sw
