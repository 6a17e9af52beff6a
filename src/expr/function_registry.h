// The built-in functions and operators. A name that a statement wrote is looked up through
// CatalogSession::find_routines(), and choosing among overloads is the binder's
// job. Filled at start-up; after that it is read-only, and so thread-safe.
//
// Signatures are written as in "substr(text, int4) -> text" and "+(int4, int4) -> int4", with the
// type names of pg_type. A name that begins with a symbol is an operator's. Each signature
// also needs a line in builtin_oids.cpp.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expr/function.h"

namespace sw {

struct Extension;

class FunctionRegistry {
 public:
  // Starts with the built-in functions. Every registry shares the same objects for those.
  FunctionRegistry();
  FunctionRegistry(const FunctionRegistry&) = delete;
  FunctionRegistry& operator=(const FunctionRegistry&) = delete;

  static const FunctionRegistry& builtin();

  // Immutable and strict, unless the caller changes the result. It replaces any function that has
  // the same name and parameters.
  Function& add(std::string_view signature, ScalarFunction implementation);
  // Output columns follow the arrow: "json_each(json) -> key text, value json".
  Function& add_set_returning(std::string_view signature, SetFunction implementation);
  Function& add_aggregate(std::string_view signature, AggregateFactory implementation);
  Function& add_window(std::string_view signature, WindowKind kind);
  // What `add_members` registers belongs to the extension of this name. Where pg_catalog has the
  // same signature, builtin_oids.cpp lists the member as "pgcrypto.gen_random_uuid()".
  void add_to_extension(std::string_view name, void (*add_members)(FunctionRegistry&));

  // Every overload of a function or operator, of any kind and number of parameters.
  std::span<const Function* const> candidates(std::string_view name) const;
  // The overload with exactly these declared types, or null.
  const Function* find(std::string_view name, std::span<const Type* const> parameters) const;
  // Null if there is none.
  const Function* find(Oid oid) const;

  void for_each(FunctionRef<void(const Function&)> visit) const;

 private:
  struct BuiltinTag {};
  explicit FunctionRegistry(BuiltinTag);

  Function& declare(std::string_view signature, Function::Kind kind);

  // Set during add_to_extension().
  const Extension* extension_ = nullptr;
  std::deque<Function> owned_;
  std::map<std::string, std::vector<const Function*>, std::less<>> by_name_;
  // At the position of each in builtin_function_oids().
  std::vector<const Function*> by_oid_;
};

// The built-in operator that takes values of these two types as they are, or null. They must be
// of one key family: varchar gets text's operator, and an array that of anyarray.
const Function* find_comparison(Comparison comparison, const Type& left, const Type& right);

}  // namespace sw
