// citext keeps a text as it was given, and compares, hashes and indexes it in lower case.
#include <algorithm>

#include "types/conversion.h"
#include "types/extensions/extension.h"
#include "types/key_parts.h"
#include "types/ordering.h"
#include "types/scalar/string.h"
#include "types/type_family.h"
#include "types/utf8.h"

namespace sw {
namespace {

class CitextType final : public TextType {
 public:
  CitextType()
      : TextType({.oid = type_oid::kCitext, .name = "citext", .category = TypeCategory::kString}) {}

  // Nothing is copied for as long as both are ASCII.
  int compare(Value left_value, Value right_value) const override {
    const Bytes left = left_value.as_bytes();
    const Bytes right = right_value.as_bytes();
    for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
      if (((left[i] | right[i]) & 0x80) != 0) {
        return three_way(folded(left.substr(i)).compare(folded(right.substr(i))), 0);
      }
      if (const int order = three_way(to_lower(left[i]), to_lower(right[i]))) return order;
    }
    return three_way(left.size(), right.size());
  }
  std::uint64_t hash(Value value) const override { return hash_bytes(folded(value.as_bytes())); }
  void append_key(Value value, std::string& out) const override {
    append_text_key(folded(value.as_bytes()), out);
  }
  bool key_is_lossless() const override { return false; }
  Oid key_family() const override { return oid(); }

 private:
  static std::string folded(Bytes text) {
    std::string lower;
    append_lower_case(text, lower);
    return lower;
  }
};

}  // namespace

void add_citext_type(TypeList& types) {
  types.add(std::make_unique<CitextType>(), type_oid::kCitext + 1);
}

}  // namespace sw
