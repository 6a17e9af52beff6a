// The class of tsvector and tsquery, which knows a value by the 16-bit hashes of its lexemes.
//
// A cover is a *signature*: a bit for each hash, modulo its size. A key is a KeyForm and then the
// hashes in ascending order, or a signature if they are too many. Different lexemes can look alike
// in either, so every match needs a recheck.
#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <vector>

#include "base/stack_depth.h"
#include "index/gist/operator_class.h"
#include "types/builtin_types.h"
#include "types/text_search/query.h"
#include "types/text_search/vector.h"

namespace sw::gist {
namespace {

using LexemeHash = std::uint16_t;

// Stored: never renumber.
enum class KeyForm : char { kHashes = 0, kSignature = 1 };

LexemeHash hash_lexeme(Bytes lexeme) {
  return static_cast<LexemeHash>(text_type()->hash(Value::from_bytes(lexeme)));
}

// The hashes that a key or a cover may stand for.
class LexemeSet {
 public:
  static LexemeSet of_key(Bytes key) { return {static_cast<KeyForm>(key.front()), key.substr(1)}; }
  static LexemeSet of_cover(Bytes cover) { return {KeyForm::kSignature, cover}; }

  bool may_have(LexemeHash hash) const {
    if (form_ == KeyForm::kSignature)
      return (bytes_[hash / 8 % bytes_.size()] >> hash % 8 & 1) != 0;
    return std::ranges::binary_search(std::views::iota(std::size_t{0}, hash_count()), hash, {},
                                      [&](std::size_t i) { return hash_at(i); });
  }

  void add_to(std::span<char> signature) const {
    if (form_ == KeyForm::kSignature) {
      std::ranges::transform(signature, bytes_, signature.begin(), std::bit_or<char>());
      return;
    }
    for (std::size_t i = 0; i < hash_count(); ++i) {
      signature[hash_at(i) / 8 % signature.size()] |= static_cast<char>(1 << hash_at(i) % 8);
    }
  }

 private:
  LexemeSet(KeyForm form, Bytes bytes) : form_(form), bytes_(bytes) {}

  std::size_t hash_count() const { return bytes_.size() / sizeof(LexemeHash); }
  LexemeHash hash_at(std::size_t i) const {
    return load<LexemeHash>(bytes_.data() + i * sizeof(LexemeHash));
  }

  KeyForm form_;
  Bytes bytes_;
};

class LexemeCondition final : public Condition {
 public:
  LexemeCondition(SearchStrategy strategy, Value argument)
      : strategy_(strategy), query_(fts::read_query(argument.copy_to(arena_), arena_)) {}

  bool holds_for(Bytes key) const override { return admits(LexemeSet::of_key(key)); }
  bool may_hold_within(Bytes cover) const override { return admits(LexemeSet::of_cover(cover)); }

 private:
  bool admits(const LexemeSet& set) const {
    if (strategy_ == SearchStrategy::kMatchesQuery) return query_ && may_match(*query_, set);
    return std::ranges::all_of(fts::lexemes_of(query_), [&](fts::QueryTree operand) {
      return set.may_have(hash_lexeme(operand->lexeme));
    });
  }

  static bool may_match(const fts::QueryNode& node, const LexemeSet& set) {
    using enum fts::QueryNode::Kind;
    check_stack_depth();
    if (node.kind == kNot || node.is_prefix) return true;
    if (node.kind == kLexeme) return set.may_have(hash_lexeme(node.lexeme));
    if (node.kind == kOr) return may_match(*node.left, set) || may_match(*node.right, set);
    return may_match(*node.left, set) && may_match(*node.right, set);
  }

  Arena arena_;
  SearchStrategy strategy_;
  fts::QueryTree query_;
};

class LexemeClass final : public OperatorClass {
 public:
  LexemeClass(const Type& type, std::size_t bound_bytes)
      : is_of_vectors_(type.oid() == type_oid::kTsvector), signature_bytes_(bound_bytes) {}

  bool is_lossy() const override { return true; }

  void append_key(Value value, std::string& out) const override {
    std::string key(1, static_cast<char>(KeyForm::kHashes));
    for (const LexemeHash hash : hashes_of(value)) ByteWriter(key).fixed(hash);
    if (key.size() <= 2 * signature_bytes_) {
      out += key;
      return;
    }
    out.push_back(static_cast<char>(KeyForm::kSignature));
    append_cover(std::array<Bytes, 1>{key}, out);
  }
  Value read_key(Bytes /*key*/, Arena& /*arena*/) const override { return {}; }

  void append_cover(std::span<const Bytes> keys, std::string& out) const override {
    append_signature(keys, LexemeSet::of_key, out);
  }
  void append_union(std::span<const Bytes> covers, std::string& out) const override {
    append_signature(covers, LexemeSet::of_cover, out);
  }
  bool includes(Bytes cover, Bytes other) const override { return penalty(cover, other) == 0; }
  double penalty(Bytes cover, Bytes other) const override {
    int missing_bits = 0;
    for (std::size_t i = 0; i < signature_bytes_; ++i) {
      missing_bits += std::popcount(static_cast<std::uint8_t>(other[i] & ~cover[i]));
    }
    return missing_bits;
  }

  // The more lexemes two values share, the likelier they are to share their lowest hashes.
  void append_load_position(Bytes key, std::string& out) const override {
    constexpr std::size_t kPositionBytes = 9;
    const std::size_t start = out.size();
    out.append(key.substr(0, kPositionBytes)).resize(start + kPositionBytes);
  }
  void append_split_position(Bytes cover, Bytes /*whole*/, std::string& out) const override {
    out.append(cover);
  }

  bool can_compare(ScanKey::Op /*op*/) const override { return false; }
  bool can_apply(SearchStrategy strategy, const Type& /*argument*/) const override {
    return strategy == (is_of_vectors_ ? SearchStrategy::kMatchesQuery : SearchStrategy::kContains);
  }
  std::unique_ptr<Condition> make_condition(const ScanKey& key) const override {
    return std::make_unique<LexemeCondition>(key.strategy, key.argument);
  }

 private:
  std::vector<LexemeHash> hashes_of(Value value) const {
    std::vector<LexemeHash> hashes;
    if (is_of_vectors_) {
      for (const fts::VectorEntry entry : fts::VectorView(value).entries()) {
        hashes.push_back(hash_lexeme(entry.lexeme));
      }
    } else {
      Arena arena;
      for (const fts::QueryTree operand : fts::lexemes_of(fts::read_query(value, arena))) {
        hashes.push_back(hash_lexeme(operand->lexeme));
      }
    }
    std::ranges::sort(hashes);
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
    return hashes;
  }

  void append_signature(std::span<const Bytes> parts, LexemeSet (*read)(Bytes),
                        std::string& out) const {
    out.append(signature_bytes_, '\0');
    for (const Bytes part : parts) read(part).add_to(std::span(out).last(signature_bytes_));
  }

  bool is_of_vectors_;
  std::size_t signature_bytes_;
};

}  // namespace

std::unique_ptr<OperatorClass> make_lexeme_class(const Type& type, std::size_t bound_bytes) {
  return std::make_unique<LexemeClass>(type, bound_bytes);
}

}  // namespace sw::gist
