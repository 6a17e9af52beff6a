#include "engine/functions/guarded_sequences.h"

#include "catalog/catalog_session.h"
#include "engine/settings/setting_values.h"

namespace sw {

std::int64_t GuardedSequences::next_value(Oid sequence) {
  check_may_advance(sequence, "nextval()");
  return catalog_.next_value(sequence);
}

std::int64_t GuardedSequences::current_value(Oid sequence) {
  return catalog_.current_value(sequence);
}

std::int64_t GuardedSequences::last_value() { return catalog_.last_value(); }

void GuardedSequences::set_value(Oid sequence, std::int64_t value, bool is_called) {
  check_may_advance(sequence, "setval()");
  catalog_.set_value(sequence, value, is_called);
}

void GuardedSequences::check_may_advance(Oid sequence, std::string_view function) const {
  if (!mode_.transaction_read_only) return;
  const RelationPtr relation = catalog_.latest()->find<Relation>(sequence);
  if (relation != nullptr && relation->lifespan == Lifespan::kTemporary) return;
  throw SqlError(SqlState::kReadOnlySqlTransaction,
                 fmt::format("cannot execute {} in a read-only transaction", function));
}

}  // namespace sw
