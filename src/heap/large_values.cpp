#include "heap/large_values.h"

#include <string>

#include <lz4.h>

#include "base/function_ref.h"
#include "base/sql_error.h"

namespace sw {
namespace {

// Stored: never renumber.
enum class Compression : std::uint8_t { kNone = 0, kLz4 = 1 };

// A chunk's image is a byte of flags, the next chunk's packed TID, and data. Four fill a page.
constexpr std::size_t kChunkHeaderBytes = 9;
constexpr std::size_t kChunkDataBytes =
    HeapPage::kCapacityBytes / 4 - HeapPage::kOverheadBytes - kChunkHeaderBytes;

struct Reference {
  Compression compression;
  std::uint32_t size;
  std::uint32_t stored_size;
  Tid first_chunk;
};

Reference parse_reference(Bytes bytes) {
  ByteReader in(bytes);
  return {in.fixed<Compression>(), in.fixed<std::uint32_t>(), in.fixed<std::uint32_t>(),
          Tid::unpack(in.fixed<std::uint64_t>())};
}

SqlError damaged_large_value(Tid chunk) {
  return corrupted(fmt::format("large value is damaged at ({},{})", chunk.page, chunk.slot + 1));
}

// Shows a chunk's data under its latch, and returns the next chunk.
Tid read_chunk(const Heap& chunks, Tid tid, FunctionRef<void(Bytes)> use) {
  const ReadGuard guard = chunks.read(tid.page);
  ByteReader in(require_version(guard.data(), tid).image().substr(1));
  const Tid next = Tid::unpack(in.fixed<std::uint64_t>());
  use(in.rest());
  return next;
}

}  // namespace

Bytes LargeValues::store(Bytes value, const Snapshot& snapshot, Arena& arena) const {
  // Compression must save an eighth to be worth undoing at every read.
  const std::size_t limit = value.size() - value.size() / 8;
  const auto buffer = std::make_unique_for_overwrite<char[]>(limit);
  const int compressed_size = LZ4_compress_default(
      value.data(), buffer.get(), static_cast<int>(value.size()), static_cast<int>(limit));
  const Bytes stored = compressed_size > 0 ? Bytes(buffer.get(), compressed_size) : value;

  // Last chunk first, so that each knows its successor.
  std::string bytes;
  ByteWriter out(bytes);
  Tid next;
  for (std::size_t chunk = (stored.size() + kChunkDataBytes - 1) / kChunkDataBytes; chunk-- > 0;) {
    snapshot.transaction().interrupt().check();
    out.fixed(std::uint8_t{0});
    out.fixed(next.pack());
    out.bytes(stored.substr(chunk * kChunkDataBytes, kChunkDataBytes));
    next = chunks_.insert(bytes, snapshot);
    bytes.clear();
  }
  out.fixed(compressed_size > 0 ? Compression::kLz4 : Compression::kNone);
  out.fixed(static_cast<std::uint32_t>(value.size()));
  out.fixed(static_cast<std::uint32_t>(stored.size()));
  out.fixed(next.pack());
  return arena.copy(bytes);
}

Bytes LargeValues::fetch(Bytes reference_bytes, Arena& arena) const {
  const Reference reference = parse_reference(reference_bytes);
  char* stored = arena.allocate(reference.stored_size);
  std::size_t filled = 0;
  for (Tid chunk = reference.first_chunk; chunk.is_valid();) {
    chunk = read_chunk(chunks_, chunk, [&](Bytes data) {
      if (data.size() > reference.stored_size - filled) throw damaged_large_value(chunk);
      filled += data.copy(stored + filled, data.size());
    });
  }
  if (filled != reference.stored_size) throw damaged_large_value(reference.first_chunk);
  if (reference.compression == Compression::kNone) return {stored, filled};

  char* value = arena.allocate(reference.size);
  const auto size = static_cast<int>(reference.size);
  if (reference.compression != Compression::kLz4 ||
      LZ4_decompress_safe(stored, value, static_cast<int>(filled), size) != size) {
    throw damaged_large_value(reference.first_chunk);
  }
  return {value, reference.size};
}

std::size_t LargeValues::remove(Bytes reference, const Snapshot& snapshot) const {
  std::size_t count = 0;
  for (Tid chunk = parse_reference(reference).first_chunk; chunk.is_valid(); ++count) {
    if (chunks_.try_delete(chunk, snapshot).outcome != Attempt::Outcome::kDone) {
      throw damaged_large_value(chunk);
    }
    chunk = read_chunk(chunks_, chunk, [](Bytes) {});
  }
  return count;
}

}  // namespace sw
