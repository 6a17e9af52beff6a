// Every page begins with the same header; the rest belongs to the heap or the index.
//
//   0  lsn       8 bytes  the end of the last record that changed the page
//   8  checksum  4 bytes  set when the page is written; covers its number and its file's id
//  12  kind      1 byte   zero in a page that was never initialized, which is all zeros
//  13  version   1 byte   of that kind's layout
//  14  spare     2 bytes
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw {

inline constexpr std::size_t kPageBytes = 8192;
inline constexpr std::size_t kPageHeaderBytes = 16;
inline constexpr std::size_t kPageKindOffset = 12;
inline constexpr std::size_t kPageVersionOffset = 13;

// Stored: never renumber.
enum class PageKind : std::uint8_t {
  kUnused = 0,
  kHeap = 1,
  kBTree = 2,
  kBTreeMeta = 3,
  kGist = 4,
  kGistMeta = 5,
  kBrin = 6,
  kBrinMeta = 7,
};

inline PageKind page_kind(const char* page) { return static_cast<PageKind>(page[kPageKindOffset]); }

// Zeroes the page and writes its header.
void format_page(char* page, PageKind kind, std::uint8_t version);

}  // namespace sw
