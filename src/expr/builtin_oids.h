// The oids of the built-in functions, operators, aggregates and casts. Stored expressions and
// regproc values hold them, so each is written down in builtin_oids.cpp, and never changes or goes
// to another.
#pragma once

#include <span>
#include <string_view>

#include "types/type.h"

namespace sw {

inline constexpr Oid kNoOid = 0;
// PostgreSQL's numbers. The two system schemas are part of every database.
inline constexpr Oid kSystemSchemaOid = 11;
inline constexpr Oid kInformationSchemaOid = 13000;

struct BuiltinOid {
  Oid oid;
  // "substr(text, int4)", or for a cast "int4 -> int8".
  std::string_view signature;
};

// In ascending order.
std::span<const BuiltinOid> builtin_function_oids();
std::span<const BuiltinOid> builtin_cast_oids();

// These give kNoOid if none is written down. Types go by their names in pg_type.
Oid builtin_function_oid(std::string_view signature);
Oid builtin_cast_oid(std::string_view source, std::string_view target);

}  // namespace sw
