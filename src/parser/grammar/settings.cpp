// SET, RESET and SHOW.
#include "parser/grammar/grammar.h"
#include "types/datetime/interval.h"

namespace sw::grammar {
namespace {

std::string setting_name(Parser& p) {
  std::string result = name(p);
  while (p.accept(".")) result += "." + name(p);
  return result;
}

// The keywords of the special forms can also name a setting, in which case this follows them.
bool at_setting_by_name(const Parser& p) { return p.at_any("to = . from", 1); }

ast::Set set_to(std::string setting, std::string value) {
  return {.name = std::move(setting), .values = {std::move(value)}};
}

ast::Set set_to_default(std::string setting) {
  return {.kind = ast::Set::Kind::kDefault, .name = std::move(setting)};
}

// SET TIME ZONE INTERVAL, as the text that the setting takes for it.
std::string zone_interval(Parser& p) {
  if (!p.token(1).is_string() && !p.at("(", 1)) p.expect("interval (");
  const Subtree subtree(p);
  const int fields_offset = p.peek(2).offset;
  const bool has_fields = !p.at("(", 1) && p.at_any("year month day hour minute second", 2);
  const bool ends_with_hour = p.at("hour", 2) && !p.at("to", 3);
  const bool ends_with_minute = p.at("hour to minute", 2) || (p.at("minute", 2) && !p.at("to", 3));
  const ast::ExprPtr literal = keyword_typed_literal(p);
  if (p.at("to")) p.fail();
  if (has_fields && !ends_with_hour && !ends_with_minute) {
    throw mistake("time zone interval must be HOUR or HOUR TO MINUTE", fields_offset);
  }

  TimeUnit unit = TimeUnit::kSecond;
  if (has_fields) unit = ends_with_hour ? TimeUnit::kHour : TimeUnit::kMinute;
  const std::string& text = literal->as<ast::Cast>()->operand->as<ast::Literal>()->text;
  try {
    const Interval offset = parse_interval(text, unit).truncate(unit);
    if (offset.months == 0 && offset.days == 0) {
      return fmt::format("INTERVAL '{} microseconds'", offset.time_us);
    }
    p.reject(SqlError(SqlState::kInvalidParameterValue,
                      "a time zone's interval cannot have months or days"));
  } catch (const SqlError& error) {
    p.reject(error);
  }
  return {};
}

ast::Set set_time_zone(Parser& p) {
  if (p.accept_any("default local")) return set_to_default("timezone");
  if (p.at("interval")) return set_to("timezone", zone_interval(p));
  if (at_signed_number(p)) return set_to("timezone", signed_number(p));
  return set_to("timezone", at_identifier(p) ? label(p) : string_constant(p));
}

std::optional<ast::Set> optional_special_setting(Parser& p) {
  if (p.accept("time zone")) return set_time_zone(p);
  if (p.accept("schema")) return set_to("search_path", string_constant(p));
  if (p.accept("role")) return set_to("role", word_or_string(p));
  if (p.accept("names")) {
    if (p.token().is_string()) return set_to("client_encoding", string_constant(p));
    p.accept("default");
    return set_to_default("client_encoding");
  }
  if (p.accept("session authorization")) {
    if (p.accept("default")) return set_to_default("session_authorization");
    return set_to("session_authorization", word_or_string(p));
  }
  if (p.accept("xml option")) {
    return set_to("xmloption",
                  p.expect_choice<const char*>({{"document", "DOCUMENT"}, {"content", "CONTENT"}}));
  }
  if (p.accept("catalog")) {
    const int offset = p.offset();
    string_constant(p);
    throw SqlError(SqlState::kFeatureNotSupported, "current database cannot be changed").at(offset);
  }
  return std::nullopt;
}

ast::Set setting_assignment(Parser& p) {
  if (!at_setting_by_name(p)) {
    if (std::optional<ast::Set> special = optional_special_setting(p)) return std::move(*special);
  }
  std::string setting = setting_name(p);
  if (p.accept("from current")) return {.kind = ast::Set::Kind::kCurrent, .name = setting};
  p.expect_any("to =");
  if (p.accept("default")) return set_to_default(std::move(setting));
  return {.name = std::move(setting), .values = list_of(p, option_value)};
}

std::optional<ast::SetTransaction> optional_transaction_setting(Parser& p) {
  if (at_setting_by_name(p)) return std::nullopt;
  if (p.accept("transaction snapshot")) return ast::SetTransaction{.snapshot = string_constant(p)};
  const auto session_default = p.accept_choice<bool>(
      {{"transaction", false}, {"session characteristics as transaction", true}});
  if (!session_default) return std::nullopt;
  return ast::SetTransaction{.modes = transaction_modes(p), .session_default = *session_default};
}

ast::SetConstraints set_constraints(Parser& p) {
  ast::SetConstraints result;
  if (!p.accept("all")) result.constraints = list_of(p, relation_name);
  result.deferred = p.expect_choice<bool>({{"deferred", true}, {"immediate", false}});
  return result;
}

// What RESET and SHOW take, apart from ALL.
std::string setting_or_special_name(Parser& p) {
  const auto special = p.accept_choice<const char*>({
      {"time zone", "timezone"},
      {"transaction isolation level", "transaction_isolation"},
      {"session authorization", "session_authorization"},
  });
  return special ? *special : setting_name(p);
}

}  // namespace

ast::Statement set(Parser& p) {
  bool local = false;
  if (!at_setting_by_name(p)) {
    if (p.accept("constraints")) return {set_constraints(p)};
    local = p.accept("local");
    // SESSION is the default, unless it starts a special form.
    if (!local && !p.at("authorization", 1) && !p.at("characteristics as", 1)) p.accept("session");
  }
  if (std::optional<ast::SetTransaction> modes = optional_transaction_setting(p)) {
    modes->local = local;
    return {*modes};
  }
  ast::Set setting = setting_assignment(p);
  setting.local = local;
  return {std::move(setting)};
}

ast::Set reset(Parser& p) {
  if (p.accept("all")) return {.kind = ast::Set::Kind::kResetAll};
  return {.kind = ast::Set::Kind::kReset, .name = setting_or_special_name(p)};
}

ast::Show show(Parser& p) { return {p.accept("all") ? "all" : setting_or_special_name(p)}; }

ast::Set login_setting(Parser& p) {
  if (p.accept("reset")) return reset(p);
  p.expect("set");
  if (!optional_transaction_setting(p)) return setting_assignment(p);
  p.refuse("SET TRANSACTION for a role or a database");
  return {};
}

void alter_system(Parser& p) {
  if (p.accept("reset all")) return;
  const bool resets = p.expect_choice<bool>({{"reset", true}, {"set", false}});
  setting_name(p);
  if (resets) return;
  p.expect_any("to =");
  if (!p.accept("default")) each_of(p, option_value);
}

}  // namespace sw::grammar
