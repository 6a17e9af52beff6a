// Statements, transactions, bulk loading and errors.
#include <iostream>
#include <optional>
#include <string>

#include <sapwood/sapwood.h>

int main() {
  // sapwood::Database database("./data") would keep the data.
  sapwood::Database database = sapwood::Database::temporary();
  sapwood::Connection connection = database.connect();
  connection.execute("CREATE TABLE trees (id int PRIMARY KEY, name text NOT NULL, height float8)");

  sapwood::Statement plant = connection.prepare("INSERT INTO trees VALUES ($1, $2, $3)");
  sapwood::Transaction transaction = connection.begin();
  plant.execute(1, "oak", 31.5);
  plant.execute(2, "yew", std::nullopt);
  transaction.commit();

  sapwood::Appender appender = connection.append("trees", {"id", "name"});
  for (int id = 3; id <= 1000; ++id) appender.add(id, "sapling");
  std::cout << "appended " << appender.finish() << " rows\n";

  sapwood::Rows rows = connection.query("SELECT * FROM trees WHERE id <= $1 ORDER BY id", 2);
  while (rows.next()) {
    std::cout << rows.get<std::string>("name");
    if (const auto height = rows.get<std::optional<double>>("height")) {
      std::cout << ", " << *height << " m";
    }
    std::cout << '\n';
  }

  try {
    plant.execute(1, "elm", 20);
  } catch (const sapwood::Error& error) {
    std::cout << error.sqlstate() << ": " << error.detail() << '\n';
  }
}
