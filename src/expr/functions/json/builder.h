// Writes SQL values as JSON. All of it is written as text, spaced as PostgreSQL spaces it, and then
// parsed if jsonb is wanted.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/interrupt_pacer.h"
#include "expr/function.h"
#include "types/array.h"
#include "types/builtin_types.h"

namespace sw {

// What an object or an array that is being built does with its own members.
struct JsonRules {
  // ABSENT ON NULL.
  bool skips_nulls = false;
  // A key counts even if its NULL is skipped.
  bool has_unique_keys = false;
  // As in PostgreSQL, a NULL key gives json_build_object and its kin another SQLSTATE.
  bool is_legacy = false;

  // Ends the name of a function that follows these rules.
  std::string name_suffix() const {
    return std::string(has_unique_keys ? "_unique" : "") + (skips_nulls ? "_strict" : "");
  }
};

inline constexpr JsonRules kLegacyJson{.is_legacy = true};
inline constexpr JsonRules kStrictJson{.skips_nulls = true};
inline constexpr JsonRules kUniqueJson{.has_unique_keys = true};
inline constexpr JsonRules kUniqueStrictJson{.skips_nulls = true, .has_unique_keys = true};

class JsonBuilder {
 public:
  // Gives the type of the value at a position.
  using TypeAt = FunctionRef<const Type&(std::size_t)>;

  // `outer_comma` parts the members of the outermost array or record that add_value() is given.
  JsonBuilder(EvalContext& context, bool is_binary, std::string_view outer_comma = ",")
      : context_(context),
        is_binary_(is_binary),
        pacer_(context.interrupt),
        next_comma_(outer_comma) {}
  // For the type that the call returns.
  explicit JsonBuilder(const Call& call, std::string_view outer_comma = ",")
      : JsonBuilder(call.context, call.result_type().oid() == type_oid::kJsonb, outer_comma) {}

  void add_value(const Type& type, Value value);
  // With `breaks_lines`, an SQL array or record that follows another element begins a line.
  void add_array(Row elements, TypeAt type_at, JsonRules rules, bool breaks_lines = false);
  // Of keys and values in turn. `padding` stands just inside the braces.
  void add_object(Row members, TypeAt type_at, JsonRules rules, std::string_view padding = "");

  Value finish() const;

 private:
  std::string scalar_text(const Type& type, Value value) const;
  std::string key_text(const Type& type, Value key, JsonRules rules) const;
  void add_array_level(const Type& element, std::span<const ArrayDimension> dimensions,
                       ArrayView::Iterator& next);
  void add_record(const Type& type, Value record);

  EvalContext& context_;
  const bool is_binary_;
  InterruptPacer pacer_;
  std::string_view next_comma_;
  std::string out_;
};

// The functions that make an array or an object of their arguments.
template <JsonRules kRules>
Value build_json_array(const Call& call) {
  JsonBuilder builder(call);
  builder.add_array(call.args, [&](std::size_t i) -> const Type& { return call.type(i); }, kRules);
  return builder.finish();
}

template <JsonRules kRules>
Value build_json_object(const Call& call) {
  JsonBuilder builder(call);
  builder.add_object(call.args, [&](std::size_t i) -> const Type& { return call.type(i); }, kRules);
  return builder.finish();
}

}  // namespace sw
