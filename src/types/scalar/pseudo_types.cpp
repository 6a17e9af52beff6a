// void, and the types that appear only in the signatures of functions.
#include "types/type_family.h"

namespace sw {
namespace {

class PseudoType final : public Type {
 public:
  PseudoType(Oid oid, const char* name)
      : Type({.oid = oid,
              .name = name,
              .sql_name = oid == type_oid::kAny ? "\"any\"" : "",
              .category = TypeCategory::kPseudo,
              .form = StoredForm::kInt32,
              .length = 4}) {}

  Value parse_text(std::string_view, const FormatContext&, Arena&) const override {
    require_void("accept");
    return Value::from_int(0);
  }
  void append_text(Value, const FormatContext&, std::string&) const override {
    require_void("display");
  }
  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override {
    return parse_text(bytes, context, arena);
  }
  void append_binary(Value, const FormatContext&, std::string&) const override {
    require_void("display");
  }

 private:
  void require_void(std::string_view verb) const {
    if (oid() == type_oid::kVoid) return;
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("cannot {} a value of type {}", verb, name()));
  }
};

}  // namespace

void add_pseudo_types(TypeList& types) {
  const auto add = [&](Oid oid, const char* name) {
    types.add(std::make_unique<PseudoType>(oid, name), 0);
  };
  add(type_oid::kVoid, "void");
  add(type_oid::kTrigger, "trigger");
  add(type_oid::kAny, "any");
  add(type_oid::kAnyArray, "anyarray");
  add(type_oid::kAnyElement, "anyelement");
  add(type_oid::kAnyNonArray, "anynonarray");
  add(type_oid::kAnyEnum, "anyenum");
  add(type_oid::kAnyRange, "anyrange");
  add(type_oid::kAnyMultirange, "anymultirange");
  add(type_oid::kAnyCompatibleNonArray, "anycompatiblenonarray");
  add(type_oid::kAnyCompatibleRange, "anycompatiblerange");
  add(type_oid::kAnyCompatibleMultirange, "anycompatiblemultirange");
  add(type_oid::kAnyCompatible, "anycompatible");
  add(type_oid::kAnyCompatibleArray, "anycompatiblearray");
  // No function has these, but clients look their names up.
  add(2275, "cstring");
  add(2281, "internal");
  add(3838, "event_trigger");
}

}  // namespace sw
