// Cuts a line of text or CSV into its fields, and undoes their escapes or quotes.
#pragma once

#include <optional>

#include "commands/copy/copy_options.h"

namespace sw {

// Nullopt is NULL. The text is in the line or, if it had to change, in the arena.
using CopyField = std::optional<std::string_view>;

// Replaces the contents of `fields`. Throws 22P04.
void split_fields(std::string_view line, const CopyOptions& options, Arena& arena,
                  std::vector<CopyField>& fields);

}  // namespace sw
