#include "binder/write/instead_of_target.h"

#include "binder/rewriter.h"
#include "catalog/entries/view_entry.h"
#include "types/builtin_types.h"

namespace sw {

FromItemPtr join_view_rows(const TableSource& view, const FromItemPtr& others,
                           StatementState& statement) {
  const auto [draft, is_security_barrier] =
      statement.context.rewriter.expand(*view.relation->as<ViewEntry>(), std::nullopt, statement);
  auto rows = std::make_shared<Query>();
  rows->from = make_from_item(SubquerySource{draft.query, view.alias, is_security_barrier});
  for (ColumnNo column = 0; column < view.column_count; ++column) {
    rows->targets.push_back({view.id_of(column), draft.reference_to(column)});
  }
  // A view over this one tells by it that there is a row.
  rows->targets.push_back({view.id_of(SystemColumn::kTableOid),
                           make_constant({oid_type()}, Value::from_int(view.relation->oid))});
  rows->output_count = rows->targets.size();
  FromItemPtr item = make_from_item(SubquerySource{std::move(rows), view.alias});
  return others == nullptr ? item : make_from_item(JoinSource{.left = item, .right = others});
}

}  // namespace sw
