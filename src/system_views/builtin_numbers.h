// Oids for what Sapwood knows by name or by signature alone: functions, operators and operator
// classes. They hold only within one release, and nothing stores them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/entries/index_entry.h"
#include "expr/function_registry.h"

namespace sw {

// Functions and operators share one series.
class FunctionNumbers {
 public:
  explicit FunctionNumbers(const FunctionRegistry& registry);

  void for_each(FunctionRef<void(Oid, const Function&)> visit) const;
  // Null if there is none.
  const Function* find(Oid oid) const;
  Oid oid_of(const Function* function) const;

 private:
  std::vector<const Function*> functions_;
};

// Drivers tell kinds of types apart by pg_type.typinput. These cannot be called.
struct InputRoutine {
  Oid oid;
  std::string_view name;
  // As regprocedure spells them.
  std::string_view parameters;
  // Of the types that it reads.
  std::optional<TypeCategory> category;
};

inline constexpr Oid kDomainInputOid = 2597;
inline constexpr InputRoutine kInputRoutines[] = {
    {750, "array_in", "cstring,oid,integer", TypeCategory::kArray},
    {2290, "record_in", "cstring,oid,integer", TypeCategory::kComposite},
    {kDomainInputOid, "domain_in", "cstring,oid,integer", std::nullopt},
    {3506, "enum_in", "cstring,oid", TypeCategory::kEnum},
    {3834, "range_in", "cstring,oid,integer", TypeCategory::kRange},
};

struct ListedOperatorClass {
  Oid oid = kNoOid;
  std::string_view method;
  std::string name;
  // It may be polymorphic.
  const Type* type = nullptr;
  // What the index holds instead of the value. Null for the value itself, or an array's elements.
  const Type* key_type = nullptr;
  bool is_default = true;
  // The extension that brings it to PostgreSQL, if any.
  std::string_view extension;
};

const std::vector<ListedOperatorClass>& listed_operator_classes();
// The class of one of the index's keys. Null if it is not listed.
const ListedOperatorClass* listed_class_of(const IndexEntry& index, std::size_t position);
// The type of one of its columns in pg_attribute, which is that of what the index holds.
ColumnType held_type_of(const IndexEntry& index, std::size_t position);

}  // namespace sw
