// Converts the statements that control a session.
#include <limits>

#include "parser/convert/convert.h"
#include "types/datetime/interval.h"

namespace sw::convert {
namespace {

ast::TransactionModes transaction_modes(const RawNode& list) {
  using enum ast::TransactionModes::Level;
  ast::TransactionModes modes;
  for (const RawNode& mode : list.items()) {
    mode.skip("defaction");
    const std::string_view name = mode["defname"].text();
    if (name == "transaction_isolation") {
      modes.isolation = mode["arg"]["sval"].choose<ast::TransactionModes::Level>({
          {"read uncommitted", kReadUncommitted},
          {"read committed", kReadCommitted},
          {"repeatable read", kRepeatableRead},
          {"serializable", kSerializable},
      });
    } else if (name == "transaction_read_only") {
      modes.read_only = mode["arg"]["ival"].flag();
    } else {
      modes.deferrable = mode["arg"]["ival"].flag();
    }
  }
  return modes;
}

// SET TIME ZONE INTERVAL, as the number of hours that it stands for. The grammar allows the fields
// HOUR and HOUR TO MINUTE, or else a precision.
std::string zone_hours(const ast::Cast& interval) {
  constexpr std::int32_t kHourField = 1 << 10;
  const std::vector<std::int32_t>& modifiers = interval.type.modifiers;
  TimeUnit unit = TimeUnit::kSecond;
  if (modifiers.size() == 1)
    unit = modifiers[0] == kHourField ? TimeUnit::kHour : TimeUnit::kMinute;
  const Interval offset =
      parse_interval(interval.operand->as<ast::Literal>()->text, unit).truncate(unit);
  if (offset.months != 0 || offset.days != 0) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   "a time zone's interval cannot have months or days");
  }
  return fmt::format("{}", static_cast<double>(offset.time_us) / kUsPerHour);
}

std::string setting_value(const RawNode& node) {
  if (node.type() == "A_Const") return literal(node).text;
  return zone_hours(*expr(node)->as<ast::Cast>());
}

}  // namespace

ast::Explain explain(const RawNode& node) {
  return {.statement = wrapped_statement(node["query"]), .options = options(node["options"])};
}

ast::TransactionControl transaction_control(const RawNode& node) {
  using enum ast::TransactionControl::Kind;
  return {.kind = node["kind"].choose<ast::TransactionControl::Kind>({
              {"TRANS_STMT_BEGIN", kBegin},
              {"TRANS_STMT_START", kStart},
              {"TRANS_STMT_COMMIT", kCommit},
              {"TRANS_STMT_ROLLBACK", kRollback},
              {"TRANS_STMT_SAVEPOINT", kSavepoint},
              {"TRANS_STMT_RELEASE", kRelease},
              {"TRANS_STMT_ROLLBACK_TO", kRollbackTo},
          }),
          .modes = transaction_modes(node["options"]),
          .savepoint = node["savepoint_name"].string(),
          .chain = node["chain"].flag()};
}

ast::SetTransaction set_transaction(const RawNode& node) {
  const std::string_view name = node["name"].text();
  if (name == "TRANSACTION SNAPSHOT") throw unsupported("SET TRANSACTION SNAPSHOT");
  return {.modes = transaction_modes(node["args"]),
          .session_default = name == "SESSION CHARACTERISTICS",
          .local = node["is_local"].flag()};
}

ast::Set set(const RawNode& node) {
  using enum ast::Set::Kind;
  return {.kind = node["kind"].choose<ast::Set::Kind>({
              {"VAR_SET_VALUE", kValue},
              {"VAR_SET_DEFAULT", kDefault},
              {"VAR_RESET", kReset},
              {"VAR_RESET_ALL", kResetAll},
          }),
          .name = node["name"].string(),
          .values = each(node["args"], setting_value),
          .local = node["is_local"].flag()};
}

ast::Show show(const RawNode& node) { return {.name = node["name"].string()}; }

ast::SetConstraints set_constraints(const RawNode& node) {
  return {.constraints = each(node["constraints"], relation_name),
          .deferred = node["deferred"].flag()};
}

ast::Discard discard(const RawNode& node) {
  using enum ast::Discard::Kind;
  return {.kind = node["target"].choose<ast::Discard::Kind>({
              {"DISCARD_ALL", kAll},
              {"DISCARD_PLANS", kPlans},
              {"DISCARD_SEQUENCES", kSequences},
              {"DISCARD_TEMP", kTemporary},
          })};
}

ast::Prepare prepare(const RawNode& node) {
  return {.name = node["name"].string(),
          .parameter_types = each(node["argtypes"], type_name),
          .statement = wrapped_statement(node["query"])};
}

ast::Execute execute(const RawNode& node) {
  return {.name = node["name"].string(), .arguments = exprs(node["params"])};
}

ast::Deallocate deallocate(const RawNode& node) { return {.name = node["name"].string()}; }

ast::DeclareCursor declare_cursor(const RawNode& node) {
  // The other bits say INSENSITIVE or ASENSITIVE, and every cursor is both.
  constexpr std::int64_t kBinary = 0x1;
  constexpr std::int64_t kScroll = 0x2;
  constexpr std::int64_t kNoScroll = 0x4;
  constexpr std::int64_t kHold = 0x20;
  const std::int64_t bits = node["options"].number();
  if ((bits & kScroll) && (bits & kNoScroll)) {
    throw SqlError(SqlState::kInvalidCursorDefinition, "cannot specify both SCROLL and NO SCROLL");
  }
  ast::DeclareCursor result{.name = node["portalname"].string(),
                            .query = nested_statement(node["query"]),
                            .binary = (bits & kBinary) != 0,
                            .with_hold = (bits & kHold) != 0};
  if (bits & (kScroll | kNoScroll)) result.scroll = (bits & kScroll) != 0;
  return result;
}

ast::Fetch fetch(const RawNode& node) {
  using enum ast::Fetch::Direction;
  ast::Fetch result{.cursor = node["portalname"].string(),
                    .direction = node["direction"].choose<ast::Fetch::Direction>({
                        {"FETCH_FORWARD", kForward},
                        {"FETCH_BACKWARD", kBackward},
                        {"FETCH_ABSOLUTE", kAbsolute},
                        {"FETCH_RELATIVE", kRelative},
                    }),
                    .is_move = node["ismove"].flag()};
  const std::int64_t count = node["howMany"].number();
  if (count != std::numeric_limits<std::int64_t>::max()) result.count = count;
  return result;
}

ast::CloseCursor close_cursor(const RawNode& node) { return {.name = node["portalname"].string()}; }

ast::Listen listen(const RawNode& node) { return {.channel = node["conditionname"].string()}; }

ast::Unlisten unlisten(const RawNode& node) { return {.channel = node["conditionname"].string()}; }

ast::Notify notify(const RawNode& node) {
  return {.channel = node["conditionname"].string(), .payload = node["payload"].string()};
}

}  // namespace sw::convert
