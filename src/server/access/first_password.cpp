#include "server/access/first_password.h"

#include <algorithm>
#include <optional>

#include "catalog/catalog.h"
#include "catalog/cryptography.h"
#include "catalog/entries/role_entry.h"
#include "catalog/scram_verifier.h"
#include "engine/database.h"
#include "engine/session.h"
#include "io/durability.h"
#include "types/quoting.h"

namespace sw {
namespace {

// Any host, port, database and user.
constexpr std::string_view kPasswordLinePrefix = "*:*:*:*:";

class UnattendedClient : public Client {
  void notice(Severity /*severity*/, const Diagnostic& /*diagnostic*/) override {}
  void begin_rows(ResultShape /*shape*/) override {}
  void add_row(Row /*row*/) override {}
  void complete(std::string_view /*tag*/) override {}
  CopyStream* copy_stream() override { return nullptr; }
  void hang_up() override {}
};

RolePtr first_superuser(const Database& database) {
  return database.catalog().current()->find<RoleEntry>(kSuperuserOid);
}

// It needs no escaping in a shell or a URI.
std::string invent_password() {
  constexpr std::size_t kRandomBytes = 18;
  std::string password = to_base64(secure_random_bytes(kRandomBytes));
  std::ranges::replace(password, '+', '.');
  std::ranges::replace(password, '/', '_');
  return password;
}

void store_password(Database& database, const std::string& user, const std::string& password) {
  UnattendedClient client;
  Session session(database, client,
                  {.user = user,
                   .settings = {{"default_transaction_read_only", "off"},
                                {"synchronous_commit", "on"},
                                {"statement_timeout", "0"}}});
  session.execute(fmt::format("ALTER ROLE {} PASSWORD {}", quote_identifier(user),
                              quote_literal(make_scram_verifier(password))));
}

}  // namespace

std::string first_superuser_name(const Database& database) {
  return first_superuser(database)->name;
}

void ensure_first_password(Database& database, const std::string& chosen) {
  const RolePtr role = first_superuser(database);
  if (!role->verifier.empty()) return;

  const std::string password = chosen.empty() ? invent_password() : chosen;
  if (chosen.empty()) {
    // First, so that no crash can leave a password that nobody knows.
    replace_file(database.files(), database.directory(), std::string(kPasswordFileName),
                 fmt::format("{}{}\n", kPasswordLinePrefix, password));
  }
  try {
    store_password(database, role->name, password);
  } catch (const SqlError& error) {
    // The role may have lost its login, or its database. That is no reason not to serve.
    database.log(Severity::kWarning,
                 {.message = fmt::format("could not set a password for \"{}\"", role->name),
                  .detail = error.what()});
  }
}

bool review_password_file(const Database& database) {
  const std::string path = fmt::format("{}/{}", database.directory(), kPasswordFileName);
  if (!database.files().exists(path)) return false;

  std::string password = read_file(database.files(), path);
  password.erase(0, kPasswordLinePrefix.size());
  if (password.ends_with('\n')) password.pop_back();
  const auto verifier = parse_scram_verifier(first_superuser(database)->verifier);
  if (verifier && verifier->is_made_from(password)) return true;
  database.files().remove(path);
  return false;
}

}  // namespace sw
