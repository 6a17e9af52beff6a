#include "system_views/system_row_types.h"

#include <algorithm>

#include "base/check.h"

namespace sw {
namespace {

// Each relation takes two oids. Views go by their own oids, and catalog tables by their positions
// in the list of all that PostgreSQL 15 has. Stored objects hold the results, so the list may only
// be added to at its end.
constexpr Oid kFirstSystemViewOid = 14200;
constexpr Oid kFirstViewRowTypeOid = 11000;
constexpr Oid kFirstCatalogRowTypeOid = 13300;
constexpr Oid kCatalogTableOids[] = {
    826,  1213, 1214, 1247, 1249, 1255, 1259, 1260, 1261, 1262, 1417, 1418, 2224, 2328, 2396, 2600,
    2601, 2602, 2603, 2604, 2605, 2606, 2607, 2608, 2609, 2610, 2611, 2612, 2613, 2615, 2616, 2617,
    2618, 2619, 2620, 2753, 2964, 2995, 3079, 3118, 3256, 3350, 3381, 3394, 3429, 3456, 3466, 3501,
    3541, 3576, 3592, 3596, 3600, 3601, 3602, 3603, 3764, 6000, 6100, 6102, 6104, 6106, 6237, 6243,
};

}  // namespace

void number_row_types(VirtualTableEntry& relation) {
  if (relation.is_view) {
    relation.row_type = kFirstViewRowTypeOid + 2 * (relation.oid - kFirstSystemViewOid);
    SW_CHECK(relation.oid >= kFirstSystemViewOid && relation.row_type < kInformationSchemaOid);
  } else {
    const Oid* listed = std::ranges::find(kCatalogTableOids, relation.oid);
    SW_CHECK(listed != std::end(kCatalogTableOids));
    relation.row_type = kFirstCatalogRowTypeOid + 2 * static_cast<Oid>(listed - kCatalogTableOids);
  }
  relation.row_array_type = relation.row_type + 1;
}

}  // namespace sw
