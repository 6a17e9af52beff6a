#include "catalog/entries/acl.h"

#include <algorithm>
#include <cctype>

namespace sw {
namespace {

struct PrivilegeSpelling {
  Privileges privilege;
  char letter;
  std::string_view name;
};

// In the order in which an aclitem lists them.
constexpr PrivilegeSpelling kPrivilegeSpellings[] = {
    {privilege::kInsert, 'a', "INSERT"},       {privilege::kSelect, 'r', "SELECT"},
    {privilege::kUpdate, 'w', "UPDATE"},       {privilege::kDelete, 'd', "DELETE"},
    {privilege::kTruncate, 'D', "TRUNCATE"},   {privilege::kReferences, 'x', "REFERENCES"},
    {privilege::kTrigger, 't', "TRIGGER"},     {privilege::kExecute, 'X', "EXECUTE"},
    {privilege::kUsage, 'U', "USAGE"},         {privilege::kCreate, 'C', "CREATE"},
    {privilege::kTemporary, 'T', "TEMPORARY"}, {privilege::kConnect, 'c', "CONNECT"},
};

Acl::iterator find_same_parties(Acl& acl, const AclItem& item) {
  return std::ranges::find_if(acl, [&](const AclItem& other) {
    return other.grantee == item.grantee && other.grantor == item.grantor;
  });
}

}  // namespace

std::optional<Privileges> find_privilege(std::string_view name) {
  std::string upper(name);
  for (char& c : upper) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  if (upper == "TEMP") return privilege::kTemporary;
  for (const PrivilegeSpelling& spelling : kPrivilegeSpellings) {
    if (spelling.name == upper) return spelling.privilege;
  }
  return std::nullopt;
}

std::string_view privilege_name(Privileges privileges) {
  for (const PrivilegeSpelling& spelling : kPrivilegeSpellings) {
    if ((privileges & spelling.privilege) != 0) return spelling.name;
  }
  return {};
}

std::string privilege_letters(const AclItem& item) {
  std::string letters;
  for (const PrivilegeSpelling& spelling : kPrivilegeSpellings) {
    if ((item.privileges & spelling.privilege) != 0) letters += spelling.letter;
    if ((item.grant_options & spelling.privilege) != 0) letters += '*';
  }
  return letters;
}

void add_to_acl(Acl& acl, const AclItem& item) {
  const auto existing = find_same_parties(acl, item);
  if (existing != acl.end()) {
    existing->privileges |= item.privileges;
    existing->grant_options |= item.grant_options;
  } else if (item.privileges != 0) {
    acl.push_back(item);
  }
}

void remove_from_acl(Acl& acl, const AclItem& item) {
  const auto existing = find_same_parties(acl, item);
  if (existing == acl.end()) return;
  existing->privileges &= ~item.privileges;
  existing->grant_options &= ~(item.privileges | item.grant_options);
  if (existing->privileges == 0) acl.erase(existing);
}

}  // namespace sw
