#include "index/tree/tree_index.h"

namespace sw::tree {

void validate_options(const IndexOptions& options) {
  if (options.fillfactor && (*options.fillfactor < 10 || *options.fillfactor > 100)) {
    throw SqlError(
        SqlState::kInvalidParameterValue,
        fmt::format("value {} out of bounds for option \"fillfactor\"", *options.fillfactor))
        .detail("Valid values are between \"10\" and \"100\".");
  }
}

}  // namespace sw::tree
