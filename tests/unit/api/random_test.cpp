#include <thread>

#include "api/api_fixture.h"

namespace sapwood {
namespace {

double draw_random(Connection& connection) { return single<double>(connection, "SELECT random()"); }

TEST_F(ApiTest, ASeedBelongsToItsConnectionAndNotToAThread) {
  connection.execute("SELECT setseed(0.5)");
  const double first = draw_random(connection);
  const double second = draw_random(connection);

  connection.execute("SELECT setseed(0.5)");
  Connection other = database.connect();
  EXPECT_NE(draw_random(other), first);
  EXPECT_EQ(draw_random(connection), first);
  std::thread([&] { EXPECT_EQ(draw_random(connection), second); }).join();
}

}  // namespace
}  // namespace sapwood
