// What a session needs from whoever drives it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/sql_error.h"
#include "executor/row_sink.h"

namespace sw {

class CopyStream;
struct ResultColumn;

// The numbers are the protocol's.
enum class WireFormat : std::uint8_t { kText = 0, kBinary = 1 };

// The formats of a list of values: none for all text, one for all of them, or one for each.
using WireFormats = std::span<const WireFormat>;

inline WireFormat format_at(WireFormats formats, std::size_t index) {
  if (formats.empty()) return WireFormat::kText;
  return formats[formats.size() == 1 ? 0 : index];
}

// The columns of a statement's rows.
struct ResultShape {
  const std::vector<ResultColumn>* columns = nullptr;
  WireFormats formats;

  // False for a statement that gives only a command tag.
  bool has_rows() const { return columns != nullptr; }
};

class Client : public NoticeSink, public RowSink {
 public:
  // Precedes a statement's rows, and stays valid while they come.
  virtual void begin_rows(ResultShape shape) = 0;
  // Follows a statement that succeeded. The tag is empty if the text held no statement.
  virtual void complete(std::string_view tag) = 0;

  // Null if it cannot take part in COPY.
  virtual CopyStream* copy_stream() = 0;

  // The session has been terminated, so stop waiting for input. Any thread may call this.
  virtual void hang_up() = 0;
  // False if it has no way to pass notifications on, and so may not LISTEN.
  virtual bool takes_notifications() const { return true; }
  // A notification waits where none did. Any thread may call this.
  virtual void wake_for_notification() {}
};

}  // namespace sw
