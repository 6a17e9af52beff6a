#include "index/gist/query.h"

#include <algorithm>

namespace sw::gist {

Query::Query(const Columns& columns, std::span<const ScanKey> keys, const DistanceOrder* order)
    : columns_(columns) {
  for (const ScanKey& key : keys) {
    Term& term = terms_.emplace_back();
    term.column = key.column;
    if (key.op == ScanKey::Op::kIsNull) {
      term.accepts_nulls = true;
    } else if (key.op == ScanKey::Op::kIsNotNull) {
      term.accepts_values = true;
    } else if (key.op == ScanKey::Op::kIn || !key.argument.is_null()) {
      term.accepts_values = true;
      term.condition = columns.class_of(key.column).make_condition(key);
      needs_recheck_ |= columns.class_of(key.column).is_lossy();
    }
  }
  // From a NULL every distance is NULL, and any order will do.
  if (order != nullptr && !order->argument.is_null()) {
    order_column_ = order->column;
    metric_ = columns.class_of(order->column).make_metric(order->argument);
  }
}

bool Query::matches(Bytes key) const {
  return std::ranges::all_of(terms_, [&](const Term& term) {
    const Bytes part = columns_.key_part(key, term.column);
    if (part.empty()) return term.accepts_nulls;
    return term.condition ? term.condition->holds_for(part) : term.accepts_values;
  });
}

bool Query::may_match_within(Bytes cover) const {
  return std::ranges::all_of(terms_, [&](const Term& term) {
    const ColumnCover part = columns_.cover_part(cover, term.column);
    if (term.accepts_nulls) return part.has_nulls;
    if (part.values.empty()) return false;
    return term.condition ? term.condition->may_hold_within(part.values) : term.accepts_values;
  });
}

Distance Query::distance_to(Bytes key) const {
  if (!metric_) return 0;
  const Bytes part = columns_.key_part(key, order_column_);
  return part.empty() ? kNullDistance : metric_->distance_to(part);
}

Distance Query::least_distance_within(Bytes cover) const {
  if (!metric_) return 0;
  const Bytes values = columns_.cover_part(cover, order_column_).values;
  return values.empty() ? kNullDistance : metric_->least_distance_within(values);
}

}  // namespace sw::gist
