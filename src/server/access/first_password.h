// The password with which the first superuser starts.
//
// One that the server makes is kept in the data folder, in libpq's format for password files. So no
// output need ever show it, and the same command connects after every start.
#pragma once

#include <string>
#include <string_view>

namespace sw {

class Database;

inline constexpr std::string_view kPasswordFileName = "pgpass";

// "postgres", unless that role has been renamed.
std::string first_superuser_name(const Database& database);

// Does nothing if the role has a password. If `chosen` is empty, makes one and writes the file.
void ensure_first_password(Database& database, const std::string& chosen);

// Returns whether the file holds the role's present password, and removes one that does not.
bool review_password_file(const Database& database);

}  // namespace sw
