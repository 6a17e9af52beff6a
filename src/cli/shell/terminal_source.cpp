// Input from a person, through libedit.
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <new>

#include <histedit.h>

#include "cli/shell/line_source.h"

namespace sw {
namespace {

constexpr int kHistoryEntries = 1000;

// Empty if there is nowhere to keep it.
std::string history_path() {
  if (const char* path = std::getenv("SAPWOOD_HISTORY")) return path;
  const char* home = std::getenv("HOME");
  return home == nullptr ? "" : std::string(home) + "/.sapwood_history";
}

EditLine* start_line_editor() {
  // libedit drops characters that the locale lacks, and SQL text is UTF-8 whatever the locale.
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
  return el_init("sapwood", stdin, stdout, stderr);
}

class TerminalSource : public LineSource {
 public:
  TerminalSource() {
    if (history_ == nullptr || editor_ == nullptr) throw std::bad_alloc();
    history(history_.get(), &event_, H_SETSIZE, kHistoryEntries);
    history(history_.get(), &event_, H_SETUNIQUE, 1);
    history(history_.get(), &event_, H_LOAD, history_path_.c_str());

    el_set(editor_.get(), EL_CLIENTDATA, this);
    el_set(editor_.get(), EL_PROMPT, &TerminalSource::prompt_of);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(editor_.get(), EL_SIGNAL, 1);
    el_set(editor_.get(), EL_BIND, "^R", "em-inc-search-prev", nullptr);
    // A pasted tab is white space.
    el_set(editor_.get(), EL_BIND, "^I", "ed-insert", nullptr);
    el_source(editor_.get(), nullptr);
  }

  Outcome read(const std::string& prompt, std::string& line) override {
    prompt_ = prompt;
    int count = 0;
    if (const char* typed = el_gets(editor_.get(), &count)) {
      line = typed;
      return Outcome::kLine;
    }
    const bool was_interrupted = count < 0 && errno == EINTR;
    std::fputc('\n', stdout);
    return was_interrupted ? Outcome::kInterrupted : Outcome::kEnd;
  }

  void remember(const std::string& statement) override {
    history(history_.get(), &event_, H_ENTER, statement.c_str());
    history(history_.get(), &event_, H_SAVE, history_path_.c_str());
  }

  bool is_interactive() const override { return true; }

 private:
  static char* prompt_of(EditLine* editor) {
    void* source = nullptr;
    el_get(editor, EL_CLIENTDATA, &source);
    return static_cast<TerminalSource*>(source)->prompt_.data();
  }

  const std::string history_path_ = history_path();
  const std::unique_ptr<History, void (*)(History*)> history_{history_init(), history_end};
  const std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{start_line_editor(), el_end};
  HistEvent event_{};
  std::string prompt_;
};

}  // namespace

std::unique_ptr<LineSource> lines_of_terminal() { return std::make_unique<TerminalSource>(); }

}  // namespace sw
