// A data type: how its values are stored, spelled, compared and turned into index keys.
// Types are immutable and outlive everything that refers to them.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/arena.h"
#include "base/ids.h"
#include "base/sql_error.h"
#include "types/format_settings.h"
#include "types/value.h"

namespace sw {

// As in PostgreSQL, whatever has a lower oid is built in.
inline constexpr Oid kFirstUserOid = 16384;

// How a row stores a value. kUInt32 widens without a sign; kFloat32 widens to a double.
enum class StoredForm : std::uint8_t { kInt8, kInt16, kInt32, kUInt32, kInt64, kFloat32, kBytes };

// Groups types for overload resolution. The letters are those of pg_type.typcategory.
enum class TypeCategory : char {
  kArray = 'A',
  kBoolean = 'B',
  kComposite = 'C',
  kDateTime = 'D',
  kEnum = 'E',
  kGeometric = 'G',
  kNetwork = 'I',
  kNumeric = 'N',
  kPseudo = 'P',
  kRange = 'R',
  kString = 'S',
  kTimespan = 'T',
  kUser = 'U',
  kBitString = 'V',
  kUnknown = 'X',
  kInternal = 'Z',
};

namespace fts {
struct Configuration;
class Dictionary;
}  // namespace fts

class Type;
struct DomainRules;
struct EnumDefinition;

// How enums, domains, regclass and its kin reach the catalog. `reg_type` is the OID of the type
// that asks.
class ObjectNames {
 public:
  virtual ~ObjectNames() = default;

  // Throws 2201B for a malformed regular expression. They are compiled in a higher layer.
  virtual void check_regex(std::string_view) const {}
  // Throws if there is no such object.
  virtual Oid find_object(Oid reg_type, std::string_view name) const = 0;
  // Quoted, and qualified if the search path does not find it. Empty if there is no such object.
  virtual std::string object_name(Oid reg_type, Oid object) const = 0;
  // Null if the session sees no such object of text search.
  virtual std::shared_ptr<const fts::Configuration> search_configuration(Oid) const { return {}; }
  virtual std::shared_ptr<const fts::Dictionary> search_dictionary(Oid) const { return {}; }
  // Null if the session sees no such type.
  virtual std::shared_ptr<const EnumDefinition> enum_definition(Oid) const { return nullptr; }
  virtual std::shared_ptr<const DomainRules> domain_rules(Oid) const { return nullptr; }
  // As check_domain() in expr/domain_rules.h, for the input of a composite's field.
  virtual void check_domain(const Type& /*domain*/, Value, Arena&) const {}
};

// What text and binary conversion needs from a session. Without settings, the defaults apply.
struct FormatContext {
  const FormatSettings* settings = nullptr;
  const ObjectNames* names = nullptr;
  // What 'now' and 'today' mean, from wall_clock_us(). Null or zero reads the clock.
  const std::int64_t* transaction_start_us = nullptr;

  const FormatSettings& settings_or_defaults() const;
};

struct TypeInfo {
  Oid oid = 0;
  std::string name;
  // Where SQL spells it differently: "integer".
  std::string sql_name;
  TypeCategory category = TypeCategory::kUser;
  bool is_preferred = false;
  StoredForm form = StoredForm::kBytes;
  // As pg_type.typlen and RowDescription report it.
  std::int16_t length = -1;
  // Values are inline integers that order, hash and make keys as such.
  bool orders_as_integer = false;
  bool text_depends_on_session = false;
  const Type* element = nullptr;
  // What separates the values in the text of an array of them.
  char array_delimiter = ',';
  // Of a multirange: the type of its ranges.
  const Type* range = nullptr;
};

class Type {
 public:
  explicit Type(TypeInfo info);
  Type(const Type&) = delete;
  Type& operator=(const Type&) = delete;
  virtual ~Type() = default;

  // PostgreSQL's number for a built-in type.
  Oid oid() const { return info_.oid; }
  // As in pg_type: "int4".
  std::string_view name() const { return info_.name; }
  StoredForm stored_form() const { return info_.form; }
  TypeCategory category() const { return info_.category; }
  bool is_preferred() const { return info_.is_preferred; }
  std::int16_t length() const { return info_.length; }
  bool orders_as_integer() const { return info_.orders_as_integer; }
  // If so, what is parsed or printed must not be cached.
  bool text_depends_on_session() const { return info_.text_depends_on_session; }

  bool is_array() const { return info_.category == TypeCategory::kArray; }
  // These two share a category.
  bool is_range() const { return info_.category == TypeCategory::kRange && !is_multirange(); }
  bool is_multirange() const { return info_.range != nullptr; }
  // Of a multirange; otherwise null.
  const Type* range_type() const { return info_.range; }
  // Of a range; otherwise null.
  virtual const Type* multirange_type() const { return nullptr; }
  // The type of an array's elements, or of the bounds of a range or a multirange; otherwise null.
  const Type* element_type() const { return info_.element; }
  // Null if there are no arrays of this type.
  const Type* array_type() const { return array_type_; }
  char array_delimiter() const { return info_.array_delimiter; }
  // Called once, by whoever makes both types, before either is shared.
  void set_array_type(const Type* array) { array_type_ = array; }

  // As messages and format_type() spell it: "character varying(20)", "integer[]".
  virtual std::string display_name(std::int32_t modifier = -1) const;

  // Encodes the numbers in varchar(20) or numeric(10,2). Throws if the type does not take them.
  virtual std::int32_t parse_modifier(std::span<const std::int32_t> arguments) const;
  // Rounds, pads or checks a non-null. Only an explicit cast may cut a string short.
  virtual Value apply_modifier(Value value, std::int32_t modifier, bool is_explicit,
                               Arena& arena) const;

  // None of the following is given a NULL. Input errors throw PostgreSQL's SQLSTATE. A parsed value
  // never borrows from the input. parse_text() requires valid UTF-8: see types/utf8.h.
  virtual Value parse_text(std::string_view text, const FormatContext& context,
                           Arena& arena) const = 0;
  // Parses, and applies the modifier as an assignment would. In INTERVAL '1' HOUR the modifier also
  // decides what the text means.
  virtual Value parse_modified_text(std::string_view text, std::int32_t modifier,
                                    const FormatContext& context, Arena& arena) const;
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
  // Types of one family compare, hash and make keys alike, so a value of one may probe an index on
  // another: the integers; the floats; text, varchar and name.
  virtual Oid key_family() const;

 private:
  TypeInfo info_;
  const Type* array_type_ = nullptr;
};

// A type with its modifier, such as varchar(20), in PostgreSQL's encoding. -1 is none.
struct ColumnType {
  const Type* type = nullptr;
  std::int32_t modifier = -1;
  // The domain, or array of a domain, that it was declared as: see types/domain_type.h.
  const Type* domain = nullptr;

  bool operator==(const ColumnType&) const = default;
};

inline ColumnType without_domain(ColumnType type) { return {type.type, type.modifier}; }
// As the catalogs show it, where a domain is a type like any other.
inline ColumnType as_declared(ColumnType type) {
  return type.domain == nullptr ? type : ColumnType{type.domain};
}

inline std::string display_name(ColumnType type) {
  return as_declared(type).type->display_name(type.modifier);
}

// Parses `text` and applies the modifier as an assignment would.
Value parse_text_as(ColumnType type, std::string_view text, const FormatContext& context,
                    Arena& arena);

// The text form of a non-null.
std::string to_text(const Type& type, Value value, const FormatContext& context = {});

}  // namespace sw
