// Every page begins with the same header; the rest belongs to the heap or the index.
//
//   0  lsn       8 bytes  the end of the last record that changed the page
//   8  checksum  4 bytes  set when the page is written; covers its number and its file's id
//  12  kind      1 byte   zero in a page that was never initialized, like all that follows
//  13  version   1 byte   of that kind's layout
//  14  spare     2 bytes
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/bytes.h"
#include "base/ids.h"

namespace sw {

inline constexpr std::size_t kPageBytes = 8192;
inline constexpr std::size_t kPageHeaderBytes = 16;
inline constexpr std::size_t kPageChecksumOffset = 8;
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
};

inline PageKind page_kind(const char* page) { return static_cast<PageKind>(page[kPageKindOffset]); }

// Zeroes the page and writes its header.
void format_page(char* page, PageKind kind, std::uint8_t version);

inline Lsn page_lsn(const char* page) { return load<Lsn>(page); }

// Sets the checksum, for writing the page to disk. An unused page gets one too, so that a block
// which the disk has zeroed is known for damage.
void seal_page(char* page, PageId id);
// Whether these are bytes that seal_page() left.
bool is_page_intact(const char* page, PageId id);

}  // namespace sw
