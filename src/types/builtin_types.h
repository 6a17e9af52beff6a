// The built-in types, under PostgreSQL's OIDs, which drivers have compiled in. Thread-safe.
//
// Inline values: bool, the integers, "char", oid, xid and reg* are integers; tid is Tid::pack();
// dates and timestamps count days and microseconds from 2000-01-01; time counts microseconds.
// Strings are their UTF-8 bytes, and bytea its bytes.
#pragma once

#include <span>
#include <string_view>

#include "types/type.h"

namespace sw {

namespace type_oid {
inline constexpr Oid kBool = 16;
inline constexpr Oid kBytea = 17;
inline constexpr Oid kChar = 18;
inline constexpr Oid kName = 19;
inline constexpr Oid kInt8 = 20;
inline constexpr Oid kInt2 = 21;
inline constexpr Oid kInt2Vector = 22;
inline constexpr Oid kInt4 = 23;
inline constexpr Oid kRegproc = 24;
inline constexpr Oid kText = 25;
inline constexpr Oid kOid = 26;
inline constexpr Oid kTid = 27;
inline constexpr Oid kXid = 28;
inline constexpr Oid kOidVector = 30;
inline constexpr Oid kJson = 114;
inline constexpr Oid kNodeTree = 194;
inline constexpr Oid kPoint = 600;
inline constexpr Oid kBox = 603;
inline constexpr Oid kCidr = 650;
inline constexpr Oid kFloat4 = 700;
inline constexpr Oid kFloat8 = 701;
inline constexpr Oid kUnknown = 705;
inline constexpr Oid kMacaddr8 = 774;
inline constexpr Oid kMoney = 790;
inline constexpr Oid kMacaddr = 829;
inline constexpr Oid kInet = 869;
inline constexpr Oid kAclItem = 1033;
inline constexpr Oid kBpchar = 1042;
inline constexpr Oid kVarchar = 1043;
inline constexpr Oid kDate = 1082;
inline constexpr Oid kTime = 1083;
inline constexpr Oid kTimestamp = 1114;
inline constexpr Oid kTimestamptz = 1184;
inline constexpr Oid kInterval = 1186;
inline constexpr Oid kTimetz = 1266;
inline constexpr Oid kBit = 1560;
inline constexpr Oid kVarbit = 1562;
inline constexpr Oid kNumeric = 1700;
inline constexpr Oid kRefcursor = 1790;
inline constexpr Oid kRegprocedure = 2202;
inline constexpr Oid kRegoper = 2203;
inline constexpr Oid kRegoperator = 2204;
inline constexpr Oid kRegclass = 2205;
inline constexpr Oid kRegtype = 2206;
inline constexpr Oid kRecord = 2249;
inline constexpr Oid kAny = 2276;
inline constexpr Oid kAnyArray = 2277;
inline constexpr Oid kVoid = 2278;
inline constexpr Oid kTrigger = 2279;
inline constexpr Oid kAnyElement = 2283;
inline constexpr Oid kAnyNonArray = 2776;
inline constexpr Oid kUuid = 2950;
inline constexpr Oid kTxidSnapshot = 2970;
inline constexpr Oid kLsn = 3220;
inline constexpr Oid kAnyEnum = 3500;
inline constexpr Oid kTsvector = 3614;
inline constexpr Oid kTsquery = 3615;
inline constexpr Oid kRegconfig = 3734;
inline constexpr Oid kRegdictionary = 3769;
inline constexpr Oid kJsonb = 3802;
inline constexpr Oid kAnyRange = 3831;
inline constexpr Oid kJsonpath = 4072;
inline constexpr Oid kRegnamespace = 4089;
inline constexpr Oid kRegrole = 4096;
inline constexpr Oid kAnyMultirange = 4537;
inline constexpr Oid kAnyCompatibleMultirange = 4538;
inline constexpr Oid kSnapshot = 5038;
inline constexpr Oid kXid8 = 5069;
inline constexpr Oid kAnyCompatible = 5077;
inline constexpr Oid kAnyCompatibleArray = 5078;
inline constexpr Oid kAnyCompatibleNonArray = 5079;
inline constexpr Oid kAnyCompatibleRange = 5080;
}  // namespace type_oid

// Null if there is none. Names are those of pg_type: "int4", "_int4".
const Type* find_builtin_type(Oid oid);
const Type* find_builtin_type(std::string_view name);
std::span<const Type* const> builtin_types();

// Whether PostgreSQL has a type of this name that we lack, which earns 0A000 rather than 42704.
bool is_unsupported_type_name(std::string_view name);

// Whether it is one of the any* types, which a call replaces with the type of an argument. "any"
// itself is not: it accepts every type and ties no arguments together.
bool is_polymorphic(const Type& type);

inline const Type* bool_type() { return find_builtin_type(type_oid::kBool); }
inline const Type* bytea_type() { return find_builtin_type(type_oid::kBytea); }
inline const Type* char_type() { return find_builtin_type(type_oid::kChar); }
inline const Type* name_type() { return find_builtin_type(type_oid::kName); }
inline const Type* int2_type() { return find_builtin_type(type_oid::kInt2); }
inline const Type* int4_type() { return find_builtin_type(type_oid::kInt4); }
inline const Type* int8_type() { return find_builtin_type(type_oid::kInt8); }
inline const Type* oid_type() { return find_builtin_type(type_oid::kOid); }
inline const Type* tid_type() { return find_builtin_type(type_oid::kTid); }
inline const Type* xid_type() { return find_builtin_type(type_oid::kXid); }
inline const Type* float4_type() { return find_builtin_type(type_oid::kFloat4); }
inline const Type* float8_type() { return find_builtin_type(type_oid::kFloat8); }
inline const Type* numeric_type() { return find_builtin_type(type_oid::kNumeric); }
inline const Type* text_type() { return find_builtin_type(type_oid::kText); }
inline const Type* varchar_type() { return find_builtin_type(type_oid::kVarchar); }
inline const Type* bpchar_type() { return find_builtin_type(type_oid::kBpchar); }
inline const Type* unknown_type() { return find_builtin_type(type_oid::kUnknown); }
inline const Type* void_type() { return find_builtin_type(type_oid::kVoid); }
inline const Type* date_type() { return find_builtin_type(type_oid::kDate); }
inline const Type* time_type() { return find_builtin_type(type_oid::kTime); }
inline const Type* timestamp_type() { return find_builtin_type(type_oid::kTimestamp); }
inline const Type* timestamptz_type() { return find_builtin_type(type_oid::kTimestamptz); }
inline const Type* interval_type() { return find_builtin_type(type_oid::kInterval); }
inline const Type* uuid_type() { return find_builtin_type(type_oid::kUuid); }
inline const Type* regclass_type() { return find_builtin_type(type_oid::kRegclass); }
inline const Type* regtype_type() { return find_builtin_type(type_oid::kRegtype); }
inline const Type* record_type() { return find_builtin_type(type_oid::kRecord); }

}  // namespace sw
