// Sends a write to an automatically updatable view on to the table beneath it.
#pragma once

#include <memory>

#include "binder/write/written_view.h"

namespace sw {

// As Rewriter::open_for_writing(). The result must not outlive `statement`.
std::shared_ptr<WrittenView> open_written_view(const ViewPtr& view, Privileges write,
                                               StatementState& statement);

}  // namespace sw
