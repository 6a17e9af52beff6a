// The rows read and written in any number of tables and indexes, as pg_stat_database sums them.
#pragma once

#include <cstdint>

namespace sw {

struct CatalogObject;

struct RowActivity {
  // Objects other than tables and indexes add nothing.
  void add(const CatalogObject& object);

  std::uint64_t returned = 0;
  std::uint64_t fetched = 0;
  std::uint64_t inserted = 0;
  std::uint64_t updated = 0;
  std::uint64_t deleted = 0;
};

}  // namespace sw
