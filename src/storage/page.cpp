#include "storage/page.h"

#include <cstring>

#include "io/checksum.h"

namespace sw {
namespace {

std::uint32_t page_checksum(const char* page, PageId id) {
  std::uint64_t sum = checksum({page + kPageKindOffset, kPageBytes - kPageKindOffset});
  for (const std::uint64_t fact : {raw(page_lsn(page)), raw(id.file), std::uint64_t{id.page}}) {
    sum = extend_checksum(sum, fact);
  }
  return static_cast<std::uint32_t>(sum);
}

}  // namespace

void format_page(char* page, PageKind kind, std::uint8_t version) {
  std::memset(page, 0, kPageBytes);
  store(page + kPageKindOffset, kind);
  store(page + kPageVersionOffset, version);
}

void seal_page(char* page, PageId id) {
  store(page + kPageChecksumOffset, page_checksum(page, id));
}

bool is_page_intact(const char* page, PageId id) {
  return load<std::uint32_t>(page + kPageChecksumOffset) == page_checksum(page, id);
}

}  // namespace sw
