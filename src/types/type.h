// A data type: how its values are stored, spelled, compared and turned into index keys.
// Types are immutable and outlive everything that refers to them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/arena.h"
#include "base/ids.h"
#include "base/settings.h"
#include "types/value.h"

namespace sw {

// How a row stores a value. kUInt32 widens without a sign; kFloat32 widens to a double.
enum class StoredForm : std::uint8_t { kInt8, kInt16, kInt32, kUInt32, kInt64, kFloat32, kBytes };

// What text and binary conversion needs from a session.
struct FormatContext {
  const Settings* settings = nullptr;
};

class Type {
 public:
  virtual ~Type() = default;

  // PostgreSQL's number for a built-in type.
  Oid oid() const;
  // As in pg_type: "int4".
  std::string_view name() const;
  StoredForm stored_form() const;

  // None of the following is given a NULL. Input errors throw PostgreSQL's SQLSTATE.
  virtual Value parse_text(std::string_view text, const FormatContext& context,
                           Arena& arena) const = 0;
  virtual void append_text(Value value, const FormatContext& context, std::string& out) const = 0;
  virtual Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const = 0;
  virtual void append_binary(Value value, const FormatContext& context, std::string& out) const = 0;

  // Whether compare(), hash() and append_key() may be called; false for json and point.
  virtual bool is_ordered() const;
  virtual int compare(Value left, Value right) const;
  // Equal values hash alike, in every release: hash indexes store the result.
  virtual std::uint64_t hash(Value value) const;

  // Appends bytes that order as compare() does. Equal values get equal bytes, and no key is a
  // prefix of another, so keys can be concatenated and inverted.
  virtual void append_key(Value value, std::string& out) const;
  // Removes one key from the front of `key`, and returns a value equal to the one it was made of.
  virtual Value read_key(Bytes& key, Arena& arena) const;
  // Whether read_key() also restores the spelling; false where 1.0 and 1.00 share a key.
  virtual bool key_is_lossless() const;
};

// A type with its modifier, such as varchar(20), in PostgreSQL's encoding. -1 is none.
struct ColumnType {
  const Type* type = nullptr;
  std::int32_t modifier = -1;

  bool operator==(const ColumnType&) const = default;
};

}  // namespace sw
