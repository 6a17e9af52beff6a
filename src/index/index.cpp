#include "index/index.h"

#include "base/check.h"

namespace sw {

bool Index::insert_unique(Row /*values*/, UniqueJudge& /*judge*/, InsertHints& /*hints*/) {
  panic("this kind of index cannot be unique");
}

void IndexCursor::read_values(std::span<Value> /*values*/, Arena& /*arena*/) {
  panic("this kind of index does not return values");
}

}  // namespace sw
