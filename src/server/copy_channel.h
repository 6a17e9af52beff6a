// Carries the data of COPY between a command and the client's connection.
#pragma once

#include "commands/copy/copy_stream.h"
#include "server/wire/wire.h"

namespace sw {

class CopyChannel : public CopyStream {
 public:
  explicit CopyChannel(Wire& wire) : wire_(wire) {}

  Encoding encoding() const override { return wire_.encoding(); }

  void begin_input(bool is_binary, std::size_t column_count) override;
  std::optional<Bytes> read() override;

  void begin_output(bool is_binary, std::size_t column_count) override;
  void write(Bytes row) override;
  void end_output() override;

 private:
  void announce(char type, bool is_binary, std::size_t column_count);

  Wire& wire_;
  bool is_receiving_ = false;
};

}  // namespace sw
