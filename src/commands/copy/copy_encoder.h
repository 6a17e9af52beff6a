// Turns rows into the output of COPY TO. The stream, the options and the format must outlive it.
#pragma once

#include "commands/copy/copy_options.h"
#include "commands/copy/copy_stream.h"

namespace sw {

class CopyEncoder {
 public:
  // Begins the output.
  CopyEncoder(CopyStream& stream, const CopyOptions& options, const FormatContext& format);

  void add(Row row);
  void finish();

 private:
  void write_header();
  void append_binary_row(Row row);
  void append_text_row(Row row);
  void append_escaped(std::string_view text);
  void append_csv(std::string_view text, bool force_quote);
  void append_field(std::string_view text, bool force_quote);
  void send_line();

  CopyStream& stream_;
  const CopyOptions& options_;
  const FormatContext& format_;
  std::string line_;
  std::string scratch_;
};

}  // namespace sw
