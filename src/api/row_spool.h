// An appender's rows, kept as the input of a binary COPY until they are written. Not thread-safe.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/shared_session.h"
#include "commands/copy/copy_stream.h"
#include "io/file_system.h"

namespace sw {

class RowSpool : public SessionPart, private CopyStream {
 public:
  RowSpool(EmbeddedSession& session, std::string_view table, std::vector<std::string> columns);

  void add(PublicValues row);
  std::uint64_t finish();

 private:
  void begin_input(bool, std::size_t) override {}
  std::optional<Bytes> read() override;
  void begin_output(bool, std::size_t) override {}
  void write(Bytes) override {}
  void end_output() override {}

  void encode(PublicValues row, const FormatContext& format);
  void spill();
  void clear();

  EmbeddedSession& session_;
  std::string copy_sql_;
  // A query of the same columns, which gives their types and notices if they change.
  SharedStatement shape_;
  std::vector<const Type*> types_;
  bool needs_transaction_ = false;
  Arena arena_;

  // The input is the file's bytes, and then the tail's.
  std::unique_ptr<File> file_;
  std::uint64_t file_bytes_ = 0;
  std::string tail_;
  std::uint64_t read_bytes_ = 0;
  std::string chunk_;
};

}  // namespace sw
