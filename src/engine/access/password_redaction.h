// Keeps passwords out of the log and of pg_stat_activity.
#pragma once

#include <string>
#include <string_view>

namespace sw {

// Cuts the text after a PASSWORD that may introduce one. It goes by words and not by the grammar,
// because a statement that is mistyped, cut short or itself quoted holds the password all the same.
std::string without_passwords(std::string_view statement);

}  // namespace sw
