// The queries behind \d and its kin.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sw {

// `kinds` holds letters of pg_class.relkind.
std::string list_relations_sql(std::string_view kinds);

// Its columns, and then its indexes and constraints. `name` is written as in SQL.
std::vector<std::string> describe_relation_sql(std::string_view name);

}  // namespace sw
