// What the values of one column say about its type, and about how they are to be read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/import/spelling.h"

namespace sw {

// Which type's syntax a value has.
enum class FieldKind {
  kNone,
  kBoolean,
  kInteger,
  kDecimal,
  kDate,
  kTimestamp,
  kZonedTimestamp,
  kTime,
  kUuid,
  kText,
};

struct FieldExample {
  std::uint64_t line = 0;
  std::string text;
};

// The first values that bear on a choice of Convention.
struct ConventionClues {
  std::optional<FieldExample> first_only;
  std::optional<FieldExample> second_only;
  // It can be read both ways, with different results.
  std::optional<FieldExample> either;

  // Nullopt unless the values allow just one.
  std::optional<Convention> verdict() const;
};

struct ColumnProfile {
  // `text` is not empty.
  void add(std::string_view text, std::uint64_t line);

  // The narrowest that holds every value, in one convention or the other. kNone if there are none.
  FieldKind kind = FieldKind::kNone;
  // How many values are by themselves kText, and how many are of another kind.
  std::uint64_t text_count = 0;
  std::uint64_t typed_count = 0;
  // The one that made the column kText.
  std::optional<FieldExample> first_misfit;
  ConventionClues number_clues;
  ConventionClues date_clues;
};

FieldKind kind_of_field(std::string_view text);

}  // namespace sw
