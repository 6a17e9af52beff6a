// What all objects of one kind have in common. A kind of object is an entry that derives from
// CatalogObject and defines its class, and one line in object_class.cpp.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/ids.h"
#include "catalog/entries/acl.h"

namespace sw {

struct CatalogObject;

// Stored: never renumber.
enum class ObjectKind : std::uint8_t {
  kDatabase = 1,
  kSchema = 2,
  kTable = 3,
  kIndex = 4,
  kSequence = 5,
  kView = 6,
  kVirtualTable = 7,
  kStatistics = 8,
  kExtension = 9,
  kRole = 10,
  kEnum = 11,
  kDefaultPrivileges = 12,
  kDomain = 13,
  kRoutine = 14,
  kOperator = 15,
  kCast = 16,
  kTrigger = 17,
  kComposite = 18,
  kSearchConfiguration = 19,
  kSearchDictionary = 20,
  kExtendedStatistics = 21,
  // Only ever a shown_kind(): its entry is a table's.
  kMaterializedView = 22,
};

// Objects of one parent and one name space have different names. Each name space is one of
// PostgreSQL's catalogs, and has its oid.
enum class NameSpace : Oid {
  kDefaultPrivileges = 826,
  kTypes = 1247,
  kRoutines = 1255,
  kRelations = 1259,
  kRoles = 1260,
  kDatabases = 1262,
  kCasts = 2605,
  kSchemas = 2615,
  kOperators = 2617,
  kStatistics = 2619,
  kTriggers = 2620,
  kExtensions = 3079,
  kExtendedStatistics = 3381,
  kSearchDictionaries = 3600,
  kSearchConfigurations = 3602,
};

struct ObjectClass {
  ObjectKind kind;
  // As messages spell it: "table".
  std::string_view noun;
  NameSpace names;
  // All that there are for it, and those that PUBLIC has until the first REVOKE.
  Privileges privileges = 0;
  Privileges public_privileges = 0;
  // The kind under which GRANT and ALTER DEFAULT PRIVILEGES cover it.
  ObjectKind granted_as = kind;
  // Several of one parent may share a name, and CatalogSnapshot::namesakes() finds them.
  bool is_overloaded = false;

  std::shared_ptr<CatalogObject> (*make)() = nullptr;
  std::shared_ptr<CatalogObject> (*copy)(const CatalogObject&) = nullptr;
};

// Fills in how to make and copy an `Entry`.
template <typename Entry>
constexpr ObjectClass class_for(ObjectClass described) {
  described.make = []() -> std::shared_ptr<CatalogObject> { return std::make_shared<Entry>(); };
  described.copy = [](const CatalogObject& object) -> std::shared_ptr<CatalogObject> {
    return std::make_shared<Entry>(static_cast<const Entry&>(object));
  };
  return described;
}

// Throws XX001 for a kind that there is not, which only damaged bytes can give.
const ObjectClass& class_of(ObjectKind kind);

inline std::string_view to_string(ObjectKind kind) { return class_of(kind).noun; }

}  // namespace sw
