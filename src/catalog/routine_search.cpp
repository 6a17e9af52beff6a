// How a session finds functions and operators, built in or not, along its search path.
#include <algorithm>

#include "catalog/catalog_session.h"
#include "catalog/entries/routine_entry.h"
#include "catalog/extensions.h"
#include "expr/function_registry.h"

namespace sw {
namespace {

bool is_hidden_by(const Function& function, const Function& earlier) {
  return earlier.schema != function.schema && earlier.is_operator == function.is_operator &&
         earlier.parameters == function.parameters;
}

// Leaves out an operator that one of an earlier schema hides. Whether a function is hidden depends
// on the call.
void add_user_overloads(const CatalogSnapshot& catalog, Oid schema, std::string_view name,
                        std::vector<const Function*>& found) {
  for (const NameSpace names : {NameSpace::kRoutines, NameSpace::kOperators}) {
    for (const ObjectPtr& object : catalog.namesakes(names, schema, name)) {
      const UserFunction& function = *object->as<CallableEntry>()->function;
      const auto hides = [&](const Function* other) { return is_hidden_by(function, *other); };
      if (!function.is_operator || std::ranges::none_of(found, hides)) found.push_back(&function);
    }
  }
}

}  // namespace

std::vector<const Function*> CatalogSession::find_routines(std::string_view schema,
                                                           std::string_view name) {
  const std::span<const Function* const> built_in = catalog_.functions().candidates(name);
  std::vector<const Function*> found;
  found.reserve(built_in.size());
  for (const SchemaPtr& searched : schemas_to_search(schema)) {
    for (const Function* function : built_in) {
      // One that has a syntax of its own cannot be called by name.
      if (is_in_schema(*this, *function, searched->oid) && function->spell == nullptr)
        found.push_back(function);
    }
    // Or a session could plant a function in the way of one that runs with more privileges.
    if (searched->database == kNoOid || (searched->is_temporary && schema.empty())) continue;
    add_user_overloads(*view_, searched->oid, name, found);
  }
  if (schema.empty() || schema == "pg_catalog") add_always_usable(built_in, found);
  return found;
}

const Function* CatalogSession::find_routine(Oid oid) const {
  if (oid < kFirstUserOid) return catalog_.functions().find(oid);
  const auto entry = view_->find<CallableEntry>(oid);
  return entry != nullptr && entry->database == database_ ? entry->function.get() : nullptr;
}

bool CatalogSession::is_visible(const Function& routine) {
  if (extension_of(routine.schema) != nullptr) return is_visible_member(*this, routine);
  // The lookup may end the life of a user's.
  const auto wanted = Function(routine);
  for (const Function* found : find_routines("", wanted.name)) {
    if (found->oid == wanted.oid) return true;
    if (is_hidden_by(wanted, *found)) break;
  }
  return false;
}

}  // namespace sw
