// A session's way to its sequences, which keeps a read-only transaction from advancing any but the
// temporary ones.
#pragma once

#include "expr/eval_context.h"

namespace sw {

class CatalogSession;
struct TransactionMode;

class GuardedSequences : public SequenceAccess {
 public:
  GuardedSequences(CatalogSession& catalog, const TransactionMode& mode)
      : catalog_(catalog), mode_(mode) {}

  std::int64_t next_value(Oid sequence) override;
  std::int64_t current_value(Oid sequence) override;
  std::int64_t last_value() override;
  void set_value(Oid sequence, std::int64_t value, bool is_called) override;

 private:
  void check_may_advance(Oid sequence, std::string_view function) const;

  CatalogSession& catalog_;
  const TransactionMode& mode_;
};

}  // namespace sw
