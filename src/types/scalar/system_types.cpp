// The types that the catalogs and system columns use: oid, the reg* types, xid, tid and "char".
#include <charconv>

#include "types/conversion.h"
#include "types/scalar/integer.h"
#include "types/type_family.h"

namespace sw {
namespace {

class UnsignedType : public InlineIntegerType {
 public:
  UnsignedType(Oid oid, const char* name, TypeCategory category,
               bool text_depends_on_session = false)
      : InlineIntegerType({.oid = oid,
                           .name = name,
                           .category = category,
                           .is_preferred = oid == type_oid::kOid,
                           .form = StoredForm::kUInt32,
                           .length = 4,
                           .text_depends_on_session = text_depends_on_session}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    return Value::from_int(static_cast<Oid>(parse_in_range(text, INT32_MIN, UINT32_MAX)));
  }
};

// Read as C reads an integer: 010 is octal, and 0x10 hexadecimal.
class XidType final : public UnsignedType {
 public:
  XidType() : UnsignedType(type_oid::kXid, "xid", TypeCategory::kUser) {}

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override {
    std::string_view digits = trim_spaces(text);
    if (digits.size() < 2 || !take_char(digits, '0'))
      return UnsignedType::parse_text(text, context, arena);
    const int base = take_char(digits, 'x') || take_char(digits, 'X') ? 16 : 8;
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
    if (error != std::errc() || end != digits.end()) throw invalid_input("xid", text);
    return Value::from_int(number);
  }
};

// An OID that is spelled as its object's name.
class ObjectReferenceType final : public UnsignedType {
 public:
  ObjectReferenceType(Oid oid, const char* name)
      : UnsignedType(oid, name, TypeCategory::kNumeric, true) {}

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override {
    if (text == "-") return Value::from_int(0);
    if (!text.empty() && std::ranges::all_of(text, is_digit)) {
      return UnsignedType::parse_text(text, context, arena);
    }
    if (context.names == nullptr) throw unsupported(fmt::format("looking up a {} here", name()));
    return Value::from_int(context.names->find_object(oid(), text));
  }

  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    const auto object = static_cast<Oid>(value.as_int());
    if (object == 0) {
      out.push_back('-');
      return;
    }
    const std::string name = context.names ? context.names->object_name(oid(), object) : "";
    out += name.empty() ? std::to_string(object) : name;
  }

  Oid key_family() const override { return type_oid::kOid; }
};

// Clients count slots from one, as PostgreSQL does.
class TidType final : public InlineIntegerType {
 public:
  TidType()
      : InlineIntegerType(
            {.oid = type_oid::kTid, .name = "tid", .form = StoredForm::kInt64, .length = 6}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    std::string_view rest = trim_spaces(text);
    PageNo page = 0;
    SlotNo item = 0;
    const bool is_valid = take_char(rest, '(') && take_number(rest, page) && take_char(rest, ',') &&
                          take_number(rest, item) && rest == ")";
    if (!is_valid) throw invalid_input("tid", text);
    return make(page, item);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    const Tid tid = Tid::unpack(value.as_int());
    out += fmt::format("({},{})", tid.page, tid.slot + 1);
  }
  Value parse_binary(Bytes bytes, const FormatContext&, Arena&) const override {
    BinaryInput in(bytes);
    const auto page = in.read<PageNo>();
    const auto item = in.read<SlotNo>();
    in.finish();
    return make(page, item);
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    const Tid tid = Tid::unpack(value.as_int());
    append_big_endian(tid.page, out);
    append_big_endian(static_cast<SlotNo>(tid.slot + 1), out);
  }

 private:
  template <typename T>
  static bool take_number(std::string_view& text, T& number) {
    skip_spaces(text);
    const std::string_view digits = take_while(text, is_digit);
    return std::from_chars(digits.begin(), digits.end(), number).ec == std::errc();
  }

  static Value make(PageNo page, SlotNo item) {
    if (item == 0 || item > (1 << Tid::kSlotBits)) {
      throw unsupported(fmt::format("a tid with item number {}", item));
    }
    const Tid tid{page, static_cast<SlotNo>(item - 1)};
    return Value::from_int(static_cast<std::int64_t>(tid.pack()));
  }
};

// One byte. Zero is spelled as nothing, and a byte outside ASCII in octal.
class SingleByteType final : public InlineIntegerType {
 public:
  SingleByteType()
      : InlineIntegerType({.oid = type_oid::kChar,
                           .name = "char",
                           .sql_name = "\"char\"",
                           .category = TypeCategory::kInternal,
                           .form = StoredForm::kInt8,
                           .length = 1}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    unsigned byte = 0;
    const bool is_octal = text.size() == 4 && text[0] == '\\' &&
                          std::from_chars(text.begin() + 1, text.end(), byte, 8).ptr == text.end();
    if (!is_octal) byte = text.empty() ? 0 : static_cast<std::uint8_t>(text[0]);
    return Value::from_int(static_cast<std::int8_t>(byte));
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    if (value.as_int() < 0) out += fmt::format("\\{:o}", value.as_int() & 0xFF);
    if (value.as_int() > 0) out.push_back(static_cast<char>(value.as_int()));
  }
};

}  // namespace

void add_system_types(TypeList& types) {
  types.add(std::make_unique<UnsignedType>(type_oid::kOid, "oid", TypeCategory::kNumeric), 1028);
  types.add(std::make_unique<XidType>(), 1011);
  types.add(std::make_unique<TidType>(), 1010);
  types.add(std::make_unique<SingleByteType>(), 1002);

  const auto add_reference = [&](Oid oid, const char* name, Oid array_oid) {
    types.add(std::make_unique<ObjectReferenceType>(oid, name), array_oid);
  };
  add_reference(type_oid::kRegproc, "regproc", 1008);
  add_reference(type_oid::kRegprocedure, "regprocedure", 2207);
  add_reference(type_oid::kRegoper, "regoper", 2208);
  add_reference(type_oid::kRegoperator, "regoperator", 2209);
  add_reference(type_oid::kRegclass, "regclass", 2210);
  add_reference(type_oid::kRegtype, "regtype", 2211);
  add_reference(type_oid::kRegconfig, "regconfig", 3735);
  add_reference(type_oid::kRegdictionary, "regdictionary", 3770);
  add_reference(type_oid::kRegnamespace, "regnamespace", 4090);
  add_reference(type_oid::kRegrole, "regrole", 4097);
}

}  // namespace sw
