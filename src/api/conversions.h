// Between a program's values and the engine's.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <sapwood/value.h>

#include "types/type.h"

namespace sw {

using PublicKind = sapwood::Value::Kind;

// How a program sees the values of a type.
PublicKind public_kind(const Type& type);
// For messages: "an integer".
std::string_view describe_kind(PublicKind kind);

// "12" for "12.00".
std::string_view without_zero_fraction(std::string_view digits);

// "In argument 2.", for index 1.
std::string position_of_value(std::string_view noun, std::size_t index);
// One value of each type, in `arena`. An error's context is the position of its value.
Row engine_values(std::span<const sapwood::Value> given, std::span<const Type* const> types,
                  std::string_view noun, const FormatContext& format, Arena& arena);

// Whether the engine holds values of the type as public_value() wants them. Others must first be
// turned into their text.
bool is_held_as_public(const Type& type);
sapwood::Value public_value(Value value, PublicKind kind);

}  // namespace sw
