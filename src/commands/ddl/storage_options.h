// WITH (...), SET (...) and RESET (...) on relations and columns. Bad options throw 22023.
#pragma once

#include "catalog/entries/index_entry.h"
#include "catalog/entries/table_entry.h"
#include "catalog/entries/view_entry.h"
#include "parser/ast/names.h"

namespace sw {

// These change the entry alone, not the open table or index.
void apply_options(TableEntry& table, const ast::OptionList& options, bool reset = false);
void apply_options(IndexEntry& index, const ast::OptionList& options, bool reset = false);
void apply_options(ViewEntry& view, const ast::OptionList& options, bool reset = false);
void apply_options(Column& column, const ast::OptionList& options, bool reset = false);

}  // namespace sw
