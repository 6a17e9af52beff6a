// The client's end of COPY, which the server implements. Chunks need not end at row boundaries.
#pragma once

#include <cstddef>
#include <optional>

#include "base/bytes.h"
#include "types/encoding.h"

namespace sw {

class CopyStream {
 public:
  virtual ~CopyStream() = default;

  // That of the data, unless the statement names another.
  virtual Encoding encoding() const { return Encoding::kUtf8; }

  // COPY FROM STDIN. After an error the stream is simply abandoned; the server must then discard
  // what the client still sends.
  virtual void begin_input(bool is_binary, std::size_t column_count) = 0;
  // The next chunk, valid until the next call, or nullopt at the end. Throws 57014 if the client
  // gives up.
  virtual std::optional<Bytes> read() = 0;

  // COPY TO STDOUT. Each write is one row, because clients expect a message for each.
  virtual void begin_output(bool is_binary, std::size_t column_count) = 0;
  virtual void write(Bytes row) = 0;
  virtual void end_output() = 0;
};

}  // namespace sw
