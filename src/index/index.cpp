#include "index/index.h"

#include "base/check.h"

namespace sw {

bool Index::insert_unique(Row /*values*/, UniqueJudge& /*judge*/, InsertHints& /*hints*/) {
  panic("this kind of index cannot be unique");
}

void IndexCursor::seek_nearest(std::span<const ScanKey> /*keys*/, const DistanceOrder& /*order*/) {
  panic("this kind of index does not order by distance");
}

void IndexCursor::read_values(std::span<Value> /*values*/, Arena& /*arena*/) {
  panic("this kind of index does not return values");
}

}  // namespace sw
