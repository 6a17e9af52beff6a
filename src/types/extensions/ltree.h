// ltree, a path of labels, and its two kinds of pattern: lquery and ltxtquery.
//
// Each is stored as the text that it prints as. A label has only letters, digits and underscores,
// which all sort after the dot, so paths order label by label when they are compared as texts.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/interrupt_pacer.h"
#include "base/sql_error.h"
#include "types/value.h"

namespace sw {

class Type;

inline constexpr std::size_t kMaxLtreeLabels = 65535;

using LtreeLabels = std::span<const Bytes>;

// 42601, about the first character of `rest`.
SqlError ltree_syntax_error(std::string_view type_name, std::string_view rest);

// The empty path has none.
std::vector<Bytes> labels_of(Bytes path);
// Throws 54000 above kMaxLtreeLabels.
void check_label_count(std::size_t count);
// A path is its own ancestor.
bool is_ancestor_path(Bytes ancestor, Bytes path);
// The elements of an array of paths or of patterns. Throws for a NULL or a second dimension.
std::vector<Bytes> ltree_array_elements(Value array);

// What stands for a label in a pattern. All parsing here throws 42601, and borrows the text.
struct LabelPattern {
  static LabelPattern take(std::string_view& text, std::string_view type_name);

  bool matches(Bytes label) const;
  bool is_exact() const { return !is_by_words && !ignores_case && !is_prefix; }
  void append_text(std::string& out) const;

  Bytes name;
  // The marks %, @ and *.
  bool is_by_words = false;
  bool ignores_case = false;
  bool is_prefix = false;
};

class Lquery {
 public:
  explicit Lquery(std::string_view text);

  bool matches(LtreeLabels labels, InterruptPacer& pacer) const;
  // The labels with which every match begins.
  std::vector<Bytes> fixed_start() const;
  std::string text() const;

 private:
  struct Level {
    bool accepts(Bytes label, InterruptPacer& pacer) const;

    // None for a star.
    std::vector<LabelPattern> choices;
    bool is_negated = false;
    bool has_count = false;
    std::size_t least = 1;
    std::size_t most = 1;
  };

  static Level take_level(std::string_view& text);

  std::vector<Level> levels_;
};

class Ltxtquery {
 public:
  explicit Ltxtquery(std::string_view text);

  bool matches(LtreeLabels labels, InterruptPacer& pacer) const;
  std::string text() const;

 private:
  struct Term {
    // '&', '|', '!', or zero for a word.
    char op = 0;
    LabelPattern word;
    std::size_t left = 0;
    std::size_t right = 0;
  };

  // These return the position of what they have read.
  std::size_t take_chain(std::string_view& text, char op);
  std::size_t take_operand(std::string_view& text);
  void append_term(std::size_t position, bool is_enclosed, std::string& out) const;

  // Each comes after its operands.
  std::vector<Term> terms_;
};

// An lquery, an ltxtquery, or an array of lquery of which any may match. It borrows the value.
class PathPattern {
 public:
  PathPattern(const Type& type, Value pattern);

  bool matches(Bytes path, InterruptPacer& pacer) const;
  // The labels with which every match begins, as far as they are known.
  std::vector<Bytes> fixed_start() const;

 private:
  std::vector<Lquery> shapes_;
  std::vector<Ltxtquery> searches_;
};

}  // namespace sw
