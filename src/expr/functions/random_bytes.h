#pragma once

#include <span>

namespace sw {

// Unpredictable, and so fit for keys and salts. Throws if the system has no source of them.
void fill_with_random_bytes(std::span<char> bytes);

}  // namespace sw
