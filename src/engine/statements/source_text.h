#pragma once

#include <memory>
#include <string>

namespace sw {

// The text that a syntax tree came from, and into which its offsets point.
using SourceText = std::shared_ptr<const std::string>;

}  // namespace sw
