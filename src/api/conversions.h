// Between a program's values and the engine's.
#pragma once

#include <span>
#include <string_view>

#include <sapwood/value.h>

#include "types/type.h"

namespace sw {

using PublicKind = sapwood::Value::Kind;

// How a program sees the values of a type.
PublicKind public_kind(const Type& type);
// For messages: "an integer".
std::string_view describe_kind(PublicKind kind);

// One value of each type, in `arena`. Errors name the position, as "`noun` 2".
Row engine_values(std::span<const sapwood::Value> given, std::span<const Type* const> types,
                  std::string_view noun, const FormatContext& format, Arena& arena);

// Whether the engine holds values of the type as public_value() wants them. Others must first be
// turned into their text.
bool is_held_as_public(const Type& type);
sapwood::Value public_value(Value value, PublicKind kind);

}  // namespace sw
