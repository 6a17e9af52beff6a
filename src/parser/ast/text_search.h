// The statements that define the configurations and dictionaries of text search.
#pragma once

#include "parser/ast/names.h"

namespace sw::ast {

// An entry of the list in parentheses.
struct SearchOption {
  std::string name;
  // A name, or a string or a number as one. Absent for a bare option.
  std::optional<QualifiedName> value;
  bool is_number = false;
};

struct CreateSearchConfiguration {
  QualifiedName name;
  std::vector<SearchOption> options;
};

// ALTER TEXT SEARCH CONFIGURATION ... MAPPING.
struct AlterSearchMapping {
  enum class Action : std::uint8_t { kAdd, kSet, kReplace, kDrop };

  QualifiedName configuration;
  Action action = Action::kAdd;
  // kReplace may have none, which means all.
  NameList token_types;
  // For kReplace, the old one and the new.
  std::vector<QualifiedName> dictionaries;
  bool if_exists = false;
};

struct CreateSearchDictionary {
  QualifiedName name;
  std::vector<SearchOption> options;
};

struct AlterSearchDictionary {
  QualifiedName name;
  std::vector<SearchOption> options;
};

}  // namespace sw::ast
