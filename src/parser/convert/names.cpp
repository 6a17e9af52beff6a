// Converts names, types and options.
#include <charconv>

#include <fmt/format.h>

#include "parser/convert/convert.h"

namespace sw::convert {
namespace {

std::int32_t type_modifier(const RawNode& node) {
  if (node.type() != "A_Const") {
    throw SqlError(SqlState::kSyntaxError, "type modifiers must be simple constants or identifiers")
        .at(node.offset());
  }
  const std::string text = literal(node).text;
  std::int32_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::result_out_of_range) {
    throw SqlError(SqlState::kNumericValueOutOfRange,
                   fmt::format("value \"{}\" is out of range for type integer", text));
  }
  if (error != std::errc() || stop != text.data() + text.size()) {
    throw SqlError(SqlState::kInvalidTextRepresentation,
                   fmt::format("invalid input syntax for type integer: \"{}\"", text));
  }
  return value;
}

std::string option_value(const RawNode& node) {
  const std::string_view type = node.type();
  if (type == "String" || type == "Float") return node.string();
  if (type == "Integer") return std::to_string(node.number());
  if (type == "Boolean") return node.flag() ? "true" : "false";
  if (type == "A_Star") return "*";
  if (type == "RoleSpec" && node["roletype"].text() == "ROLESPEC_CSTRING") {
    return node["rolename"].string();
  }
  // The grammar takes a bare word for a type's name.
  if (type == "TypeName") {
    const ast::TypeName word = type_name(node);
    const bool is_plain = word.name.schema.empty() || word.name.schema == "pg_catalog";
    if (is_plain && word.modifiers.empty() && !word.is_array) return word.name.name;
  }
  throw unsupported("this kind of option value").at(node.offset());
}

ast::Option option(const RawNode& node) {
  ast::Option result{.name = node["defname"].string(), .offset = node.offset()};
  if (const RawNode& prefix = node["defnamespace"]) {
    result.name = fmt::format("{}.{}", prefix.text(), result.name);
  }
  node.skip("defaction");
  const RawNode& argument = node["arg"];
  if (argument.type() == "List") {
    result.list = each(argument, option_value);
  } else if (argument) {
    result.value = option_value(argument);
  }
  return result;
}

}  // namespace

ast::NameList names(const RawNode& list) {
  return each(list, [](const RawNode& item) {
    if (item.type() != "String") throw item.refusal();
    return item.string();
  });
}

ast::QualifiedName qualified_name(const RawNode& node, int offset) {
  if (node.items().empty()) return {.name = node.string(), .offset = offset};
  ast::NameList parts = names(node);
  if (parts.size() > 3) {
    throw SqlError(
        SqlState::kSyntaxError,
        fmt::format("improper qualified name (too many dotted names): {}", fmt::join(parts, ".")))
        .at(offset);
  }
  parts.insert(parts.begin(), 3 - parts.size(), "");
  return {.schema = parts[1], .name = parts[2], .offset = offset, .database = parts[0]};
}

std::optional<ast::QualifiedName> optional_name(const RawNode& list, int offset) {
  if (!list) return std::nullopt;
  return qualified_name(list, offset);
}

ast::QualifiedName relation_name(const RawNode& node) {
  node.skip("inh");
  node.skip("relpersistence");
  return {.schema = node["schemaname"].string(),
          .name = node["relname"].string(),
          .offset = node.offset(),
          .database = node["catalogname"].string()};
}

ast::TypeName type_name(const RawNode& node) {
  node.skip("typemod");
  return {.name = qualified_name(node["names"], node.offset()),
          .modifiers = each(node["typmods"], type_modifier),
          .is_array = static_cast<bool>(node["arrayBounds"])};
}

ast::RoleName role_name(const RawNode& node) {
  using enum ast::RoleName::Kind;
  return {.kind = node["roletype"].choose<ast::RoleName::Kind>({
              {"ROLESPEC_CSTRING", kNamed},
              {"ROLESPEC_CURRENT_ROLE", kCurrentUser},
              {"ROLESPEC_CURRENT_USER", kCurrentUser},
              {"ROLESPEC_SESSION_USER", kSessionUser},
              {"ROLESPEC_PUBLIC", kPublic},
          }),
          .name = node["rolename"].string()};
}

ast::OptionList options(const RawNode& list) { return each(list, option); }

std::optional<std::string> optional_string(const RawNode& node) {
  if (!node) return std::nullopt;
  return node.string();
}

ast::SortDirection sort_direction(const RawNode& node) {
  return node.choose<ast::SortDirection>({
      {"SORTBY_DEFAULT", ast::SortDirection::kDefault},
      {"SORTBY_ASC", ast::SortDirection::kAscending},
      {"SORTBY_DESC", ast::SortDirection::kDescending},
  });
}

ast::NullsOrder nulls_order(const RawNode& node) {
  return node.choose<ast::NullsOrder>({
      {"SORTBY_NULLS_DEFAULT", ast::NullsOrder::kDefault},
      {"SORTBY_NULLS_FIRST", ast::NullsOrder::kFirst},
      {"SORTBY_NULLS_LAST", ast::NullsOrder::kLast},
  });
}

ast::IndexElement index_element(const RawNode& node) {
  return {.column = node["name"].string(),
          .expr = expr(node["expr"]),
          .collation = optional_name(node["collation"]),
          .operator_class = optional_name(node["opclass"]),
          .direction = sort_direction(node["ordering"]),
          .nulls = nulls_order(node["nulls_ordering"])};
}

bool cascades(const RawNode& node) { return node["behavior"].text() == "DROP_CASCADE"; }

}  // namespace sw::convert
