// Finds conditions that an index can check in ones that it cannot:
//
//   a = 1 OR a = 2                  implies  a = ANY (ARRAY[1, 2])
//   a > 1 OR (a = 1 AND b > 2)      implies  a >= 1
//   a LIKE 'ab%'                    implies  a >= 'ab' AND a < 'ac'
//   day::timestamp > t              implies  day >= t::date
//   NOT flag                        implies  flag = false
//
// They narrow a scan, but do not replace the conditions that they come from.
#pragma once

#include "planner/expr_analysis.h"

namespace sw {

Conjuncts implied_conditions(const Conjuncts& conjuncts, const TableSource& table);

}  // namespace sw
