#include "types/datetime/zone_files.h"

#include <string>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "base/scope_exit.h"
#include "support/sql_state_of.h"

namespace sw {
namespace {

std::string sql_state_without_descriptors(const auto& work) {
  rlimit usual{};
  ::getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit none{.rlim_cur = 0, .rlim_max = usual.rlim_max};
  ::setrlimit(RLIMIT_NOFILE, &none);
  const ScopeExit restore([&] { ::setrlimit(RLIMIT_NOFILE, &usual); });
  return test::sql_state_of(work);
}

TEST(ZoneFiles, ALackOfDescriptorsIsAnErrorThatPasses) {
  const std::string zone = "America/Argentina/Salta";
  EXPECT_EQ(sql_state_without_descriptors([] { list_zone_files(); }), "53000");
  EXPECT_EQ(sql_state_without_descriptors([&] { load_zone_file(zone); }), "53000");

  EXPECT_THAT(list_zone_files(), testing::Contains(zone));
  EXPECT_TRUE(load_zone_file(zone).has_value());
}

TEST(ZoneFiles, AFileOfAnotherKindIsNoZone) {
  EXPECT_FALSE(load_zone_file("zone.tab").has_value());
}

}  // namespace
}  // namespace sw
