// The input is what a client sends. It is tried as a start-up that is never admitted, and then as
// the messages of a user without privileges. The database and the connection are both in memory.
#include <optional>
#include <string>

#include "fuzz_target.h"
#include "server/conversation.h"
#include "support/engine/sql_session.h"
#include "support/simulated_file_system.h"

namespace sw::test {
namespace {

using namespace std::string_view_literals;

constexpr Bytes kGuestStartup = "\0\0\0\x26\0\3\0\0user\0guest\0database\0postgres\0\0"sv;

class ScriptedTransport : public Transport {
 public:
  explicit ScriptedTransport(Bytes script) : script_(script) {}

  // A few bytes at a time, so that messages arrive in pieces.
  std::size_t receive(std::span<char> into) override {
    const std::size_t count = script_.copy(into.data(), std::min<std::size_t>(into.size(), 23));
    script_.remove_prefix(count);
    return count;
  }
  std::optional<std::size_t> send_some(Bytes bytes) override { return bytes.size(); }

  WaitOutcome wait_until_readable(std::int64_t /*timeout_ms*/, Doorbell* /*doorbell*/) override {
    return WaitOutcome::kReady;
  }
  void wait_until_writable(std::int64_t /*timeout_ms*/) override {}
  void stop_receiving() override {}
  void stop_sending() override {}

 private:
  Bytes script_;
};

struct ProtocolTarget {
  ProtocolTarget() {
    SqlSession(database).run(
        "CREATE ROLE guest LOGIN; CREATE UNLOGGED TABLE t (id int PRIMARY KEY, note text);"
        "GRANT ALL ON t TO guest");
  }

  static SettingValues impatient_settings() {
    SettingValues settings;
    settings.statement_timeout_ms = 1000;
    return settings;
  }

  // Returns whether the client got as far as asking to be admitted.
  bool talk(Bytes script, bool is_admitted) {
    ScriptedTransport transport(script);
    bool has_asked = false;
    converse(database, transport, {}, [&] {
      has_asked = true;
      return is_admitted;
    });
    return has_asked;
  }

  SimulatedFileSystem files;
  Database database{files, "db", impatient_settings(), nullptr, Database::Background::kNone};
};

}  // namespace

void fuzz(Bytes input) {
  static ProtocolTarget target;
  target.talk(input, /*is_admitted=*/false);
  SW_CHECK(target.talk(std::string(kGuestStartup).append(input), /*is_admitted=*/true));
}

}  // namespace sw::test
