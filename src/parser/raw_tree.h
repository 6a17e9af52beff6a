// PostgreSQL's parse tree of one statement, as libpg_query reports it, for convert/ to read.
//
// The library leaves out fields that are zero, false or empty, so every field present stands for
// something that was written. The tree notes which were read: one that conversion never looked at
// is a clause that would be lost, and the statement is refused instead.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/function_ref.h"
#include "base/sql_error.h"

namespace sw {

// A node, a list or a scalar. An absent one reads as zero, false or empty.
class RawNode {
 public:
  explicit operator bool() const { return present_; }
  // PostgreSQL's name for it, such as "SelectStmt". Empty where a field can hold only one type.
  std::string_view type() const { return type_; }

  // A field, which now counts as read.
  const RawNode& operator[](std::string_view key) const;
  // Counts the field and all below it as read.
  void skip(std::string_view key) const;
  // The node's place in the text, or -1.
  int offset() const;

  // A hash of everything below it but the places.
  std::uint64_t fingerprint() const;

  // For a list.
  std::span<const RawNode> items() const { return children_; }

  // For scalars, and for the nodes String, Integer, Float and Boolean.
  std::string_view text() const { return text_; }
  std::string string() const { return std::string(text_); }
  std::int64_t number() const { return number_; }
  bool flag() const { return number_ != 0; }

  // Translates an enumerator. One that is not listed is unsupported.
  template <typename Result>
  Result choose(std::initializer_list<std::pair<std::string_view, Result>> choices) const {
    for (const auto& [name, result] : choices) {
      if (name == text_) return result;
    }
    throw refusal();
  }

  // 0A000, naming what this node or enumerator stands for.
  SqlError refusal() const;

 private:
  friend class RawTree;
  friend class RawTreeBuilder;
  enum class Use : std::uint8_t { kUnread, kRead, kSkipped };

  std::string_view key_;
  std::string_view type_;
  std::string_view text_;
  std::int64_t number_ = 0;
  std::span<const RawNode> children_;
  // Zero until it is asked for.
  mutable std::uint64_t fingerprint_ = 0;
  bool present_ = false;
  mutable Use use_ = Use::kUnread;
};

class RawTree {
 public:
  const RawNode& root() const { return nodes_.front(); }
  // Where the statement is in the text.
  int offset() const { return offset_; }
  int length() const { return length_; }

  // Throws 0A000 if a field was neither read nor skipped.
  void check_all_read() const;

 private:
  friend class RawTreeBuilder;

  // A parent precedes its children.
  std::vector<RawNode> nodes_;
  int offset_ = 0;
  int length_ = 0;
};

// Parses `text` and visits its statements in order. A tree lasts only for its visit.
void for_each_raw_tree(std::string_view text, FunctionRef<void(const RawTree&)> visit);

}  // namespace sw
