// The settings that shape a plan.
#pragma once

#include "catalog/query_settings.h"

namespace sw {

struct PlannerSettings : QuerySettings {
  bool enable_seqscan = true;
  bool enable_indexscan = true;
  bool enable_indexonlyscan = true;
  bool enable_bitmapscan = true;
  bool enable_tidscan = true;
  bool enable_sort = true;
  bool enable_hashagg = true;
  bool enable_hashjoin = true;
  bool enable_mergejoin = true;
  bool enable_nestloop = true;
};

}  // namespace sw
