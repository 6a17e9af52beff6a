// Mutants that are the same on every machine.
//
// libFuzzer's own seed does not give that. It chooses what to mutate by coverage and running time,
// and both depend on where the clock happened to cancel a statement.
#pragma once

#include <filesystem>

#include "statement/vocabulary.h"

namespace sw::test {

// Replaces each script in `folder` with a mutant of it.
void mutate_folder(const std::filesystem::path& folder, const Vocabulary& vocabulary,
                   unsigned seed);

}  // namespace sw::test
