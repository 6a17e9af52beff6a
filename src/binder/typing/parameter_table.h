// The types of a statement's $n parameters. One that the client did not declare takes the type
// that its first use calls for.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "binder/typing/term.h"

namespace sw {

class ParameterTable {
 public:
  // The protocol counts parameters in sixteen bits.
  static constexpr int kMaxParameters = 65535;

  // `most` is the highest number that may be used.
  ParameterTable(std::span<const Type* const> declared, int most);

  // Of type unknown if nothing has decided the type yet.
  ExprPtr reference(int number, int offset);
  // Requires: `use` is such an unknown reference.
  ExprPtr decide(const Term& use, ColumnType wanted);
  // Comes before the decision that a field of a ROW is text. reopen() takes that back, and returns
  // true, unless another use has relied on it since.
  void presume_text(const Term& use);
  bool reopen(const Term& use);

  // Throws if a type is still open.
  std::vector<const Type*> finish() const;

 private:
  struct OpenUse {
    ExprPtr expr;
    int offset = -1;
  };

  std::vector<const Type*> types_;
  std::vector<OpenUse> open_uses_;
  std::set<std::uint32_t> presumed_;
  int most_;
};

}  // namespace sw
