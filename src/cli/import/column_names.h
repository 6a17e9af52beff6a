// From the headings of a file to the names of columns.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sw {

// "unit_price" for "Unit Price ($)". Empty if it has no letter or digit.
std::string column_name_of(std::string_view heading);

// The name that is exactly the heading, or else the only one that differs just in case, spaces and
// punctuation.
std::optional<std::size_t> match_heading(std::string_view heading,
                                         std::span<const std::string> names);

}  // namespace sw
