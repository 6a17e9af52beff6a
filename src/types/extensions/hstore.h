// hstore: a set of keys, each with a text or NULL.
//
// Stored form: the pairs, shorter keys first and otherwise by their bytes. A key is followed by
// 0xFE for a NULL, or else by 0xFF, the text and 0xFF. UTF-8 has neither byte, and no zero, so
// equal sets have equal bytes, which compare, hash and make keys as a text does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/type.h"

namespace sw {

struct HstorePair {
  Bytes key;
  Value value;
};

// The pairs of an hstore, which they borrow from.
class HstoreView {
 public:
  explicit HstoreView(Value hstore);

  const std::vector<HstorePair>& pairs() const { return pairs_; }
  // Nullopt if it lacks the key.
  std::optional<Value> find(Bytes key) const;
  bool has(const HstorePair& pair) const;

 private:
  std::vector<HstorePair> pairs_;
};

// As HstoreView::find(), and cheaper for a single key.
std::optional<Value> find_in_hstore(Value hstore, Bytes key);

// Of the pairs that have one key, the first is kept.
Value make_hstore(std::vector<HstorePair> pairs, Arena& arena);

// A JSON object. With `infers_types`, t and f become booleans and numerals become numbers.
void append_hstore_as_json(Value hstore, bool infers_types, std::string& out);

}  // namespace sw
