// Sapwood as a C++ library. docs/guide/embedding.md is its guide.
//
//   sapwood::Database database("./data");
//   sapwood::Connection connection = database.connect();
//   sapwood::Rows rows = connection.query("SELECT name FROM trees WHERE height > $1", 30);
//   while (rows.next()) std::cout << rows.get<std::string>("name") << '\n';
//
// Every failure is a sapwood::Error, and so is every misuse. Objects may be destroyed in any order:
// one whose connection or database has closed, or that was moved from, throws when it is used.
// Any thread may call any method. As with all C++ objects, none may be moved or destroyed during a
// call on it.
#pragma once

#include <sapwood/connection.h>
#include <sapwood/database.h>
#include <sapwood/error.h>
#include <sapwood/rows.h>
#include <sapwood/value.h>
