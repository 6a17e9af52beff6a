// The input is COPY's options on a line, and then its data.
#include <string>

#include "fuzz_target.h"
#include "support/engine/sql_session.h"
#include "support/simulated_file_system.h"
#include "types/utf8.h"

namespace sw::test {
namespace {

struct CopyTarget {
  CopyTarget() { session.run("CREATE UNLOGGED TABLE loaded (id int, note text, tags text[])"); }

  SimulatedFileSystem files;
  Database database{files, "db", {}, nullptr, Database::Background::kNone};
  SqlSession session{database};
};

}  // namespace

void fuzz(Bytes input) {
  static CopyTarget target;
  const Bytes options = take_line(input);
  check_utf8(options);
  // That could end the statement, and begin any other.
  if (options.find(')') != Bytes::npos) return;

  target.session.run("DELETE FROM loaded");
  target.session.run("VACUUM loaded");
  target.session.run(fmt::format("COPY loaded FROM STDIN ({})", options), std::string(input));
  target.session.run("COPY loaded TO STDOUT");
}

}  // namespace sw::test
