// Finds the unique indexes that the target of ON CONFLICT describes.
#pragma once

#include <vector>

#include "base/interrupt.h"
#include "binder/bound_statement.h"
#include "catalog/entries/index_entry.h"

namespace sw {

// Those of the table's `indexes` that match when the target's parameters have these values. Throws
// 42P10 if none does.
std::vector<IndexPtr> infer_arbiters(ConflictTarget target, std::vector<IndexPtr> indexes,
                                     Row parameters, const Interrupt& interrupt);

}  // namespace sw
