// Where the shell's input comes from.
#pragma once

#include <memory>
#include <string>

namespace sw {

class LineSource {
 public:
  enum class Outcome { kLine, kInterrupted, kEnd };

  virtual ~LineSource() = default;

  // Replaces `line` with the next one, which ends with its newline unless it is the last.
  virtual Outcome read(const std::string& prompt, std::string& line) = 0;
  // Makes a whole statement available to the up arrow.
  virtual void remember(const std::string& /*statement*/) {}
  // Whether a person is typing, so that an error should not end the input.
  virtual bool is_interactive() const { return false; }
};

std::unique_ptr<LineSource> lines_of_text(const std::string& text);
// "-" is standard input.
std::unique_ptr<LineSource> lines_of_file(const std::string& path);
// With line editing. The history is kept in $SAPWOOD_HISTORY, or else in ~/.sapwood_history.
std::unique_ptr<LineSource> lines_of_terminal();

}  // namespace sw
