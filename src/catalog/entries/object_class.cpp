#include "catalog/entries/object_class.h"

#include <array>

#include "base/sql_error.h"
#include "catalog/entries/composite_entry.h"
#include "catalog/entries/database_entry.h"
#include "catalog/entries/domain_entry.h"
#include "catalog/entries/enum_entry.h"
#include "catalog/entries/extended_statistics_entry.h"
#include "catalog/entries/index_entry.h"
#include "catalog/entries/operator_entry.h"
#include "catalog/entries/role_entry.h"
#include "catalog/entries/search_entry.h"
#include "catalog/entries/sequence_entry.h"
#include "catalog/entries/statistics_entry.h"
#include "catalog/entries/table_entry.h"
#include "catalog/entries/trigger_entry.h"
#include "catalog/entries/view_entry.h"
#include "catalog/entries/virtual_table_entry.h"

namespace sw {
namespace {

// clang-format off
constexpr const ObjectClass* kObjectClasses[] = {
    &CastEntry::kClass,
    &CompositeEntry::kClass,
    &DatabaseEntry::kClass,
    &DefaultPrivilegesEntry::kClass,
    &DomainEntry::kClass,
    &EnumEntry::kClass,
    &ExtendedStatisticsEntry::kClass,
    &ExtensionEntry::kClass,
    &IndexEntry::kClass,
    &OperatorEntry::kClass,
    &RoleEntry::kClass,
    &RoutineEntry::kClass,
    &SchemaEntry::kClass,
    &SearchConfigurationEntry::kClass,
    &SearchDictionaryEntry::kClass,
    &SequenceEntry::kClass,
    &StatisticsEntry::kClass,
    &TableEntry::kClass,
    &TableEntry::kMaterializedViewClass,
    &TriggerEntry::kClass,
    &ViewEntry::kClass,
    &VirtualTableEntry::kClass,
};
// clang-format on

}  // namespace

const ObjectClass& class_of(ObjectKind kind) {
  static const auto by_kind = [] {
    std::array<const ObjectClass*, UINT8_MAX + 1> classes{};
    for (const ObjectClass* each : kObjectClasses) classes[static_cast<int>(each->kind)] = each;
    return classes;
  }();
  if (const ObjectClass* found = by_kind[static_cast<int>(kind)]) return *found;
  throw corrupted(
      fmt::format("the catalog holds an object of unknown kind {}", static_cast<int>(kind)));
}

}  // namespace sw
