// The second pass over the log, which brings pages and participants up to date. It writes no log
// and keeps the last checkpoint valid, so a crash on the way only starts it again.
#pragma once

#include <memory>
#include <vector>

#include "base/function_ref.h"
#include "storage/log_survey.h"
#include "storage/page_changes.h"
#include "storage/participant.h"

namespace sw {

class Recovery {
 public:
  Recovery(const LogSurvey& survey, FileRegistry& registry, BufferPool& pool,
           const RedoRegistry& redo, const Participants& participants);

  void replay(const LogRecord& record);

 private:
  struct Op {
    PageNo page;
    RedoFunction redo;
    Bytes bytes;
  };

  void replay_for_participant(const LogRecord& record);
  void replay_file_creation(const LogRecord& record);
  void replay_page_changes(const LogRecord& record);
  void replay_page(PageId id, Lsn lsn);
  // Changes the page, unless it has had the record that ends at `lsn`.
  void apply(PageId id, Lsn lsn, FunctionRef<void(char*)> change);
  DataFile& find_file(FileId id);

  const LogSurvey& survey_;
  FileRegistry& registry_;
  BufferPool& pool_;
  const RedoRegistry& redo_;
  const Participants& participants_;

  std::vector<Op> ops_;
  std::shared_ptr<DataFile> last_file_;
};

}  // namespace sw
