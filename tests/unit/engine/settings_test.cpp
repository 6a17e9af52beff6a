#include <gtest/gtest.h>

#include "engine/settings/session_settings.h"
#include "engine/settings/setting_text.h"

namespace sw {
namespace {

TEST(Settings, EveryOneAcceptsWhatItShows) {
  for (const Setting& setting : all_settings()) {
    if (setting.scope == SettingScope::kNever) continue;
    SettingValues values;
    const std::string shown = setting.show(values);
    setting.assign(values, shown);
    EXPECT_EQ(setting.show(values), shown) << setting.name;
    EXPECT_EQ(find_setting(lower_case(setting.name)), &setting);
  }
}

TEST(Settings, QuantitiesRoundToTheirUnit) {
  EXPECT_EQ(parse_quantity("4GB", SettingUnit::kPages), 524'288);
  EXPECT_EQ(parse_quantity(" 1.5 s", SettingUnit::kMilliseconds), 1500);
  EXPECT_EQ(parse_quantity("2600us", SettingUnit::kMilliseconds), 3);
  EXPECT_EQ(format_quantity(8192, SettingUnit::kPages), "64MB");
  EXPECT_EQ(format_quantity(-1, SettingUnit::kMilliseconds), "-1");
}

TEST(Settings, NonsenseIsNoQuantity) {
  for (const char* text : {"", "MB", "1mb", "1s", "1e30", "nan", "inf", "1 2"}) {
    EXPECT_EQ(parse_quantity(text, SettingUnit::kKilobytes), std::nullopt) << text;
  }
}

TEST(Settings, OnlyWhatShapesPlansChangesThePlanKey) {
  SessionSettings settings{SettingValues()};
  const std::string initial = settings.plan_key();
  settings.set("application_name", "till", SettingLifetime::kSession);
  EXPECT_EQ(settings.plan_key(), initial);

  for (const Setting& setting : all_settings()) {
    if (!setting.name.starts_with("enable_")) continue;
    settings.set(setting.name, "off", SettingLifetime::kTransaction);
    const bool is_idle = setting.description.ends_with("has no effect.");
    EXPECT_EQ(settings.plan_key() == initial, is_idle) << setting.name;
    settings.commit();
    EXPECT_EQ(settings.plan_key(), initial) << setting.name;
  }
}

}  // namespace
}  // namespace sw
