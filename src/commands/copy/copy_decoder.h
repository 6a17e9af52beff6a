// Turns the input of COPY FROM into rows. The stream, the options and the format must outlive it.
#pragma once

#include <memory>

#include "commands/copy/copy_options.h"
#include "commands/copy/copy_stream.h"

namespace sw {

class CopyDecoder {
 public:
  virtual ~CopyDecoder() = default;

  // Fills `row`, which has a place for each column, with values that live in `arena`. Returns false
  // once the whole input has been read.
  virtual bool next(std::span<Value> row, Arena& arena) = 0;
  virtual std::uint64_t line_number() const = 0;
  // Where the last row or the last error was: `line 3, column id: "x"`.
  virtual std::string describe_position() const = 0;
};

// For CSV too.
std::unique_ptr<CopyDecoder> make_text_decoder(CopyStream& stream, const CopyOptions& options,
                                               const FormatContext& format);
std::unique_ptr<CopyDecoder> make_binary_decoder(CopyStream& stream, const CopyOptions& options,
                                                 const FormatContext& format);

}  // namespace sw
