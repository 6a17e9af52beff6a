#include "parser/literal_lifter.h"

#include <limits>

#include "parser/lexer.h"
#include "parser/token_value.h"

namespace sw {
namespace {

// Far below the length at which number_value() throws.
constexpr std::size_t kMaxRespelledLength = 1000;

// A wrong guess either way only leaves the literal without a match in the syntax tree.
bool expects_operand(const Token& previous) {
  if (previous.kind == Token::Kind::kOperator) return true;
  if (previous.kind == Token::Kind::kPunctuation) return !previous.is(')') && !previous.is(']');
  return previous.is_any_word(
      {"select", "and", "or", "between", "when", "then", "else", "where", "limit", "offset"});
}

// `-5::text` negates the cast, so it must not share a key with `5::text`.
bool binds_tighter_than_minus(const Token& token) {
  return token.text == "::" || token.is_any_word({"collate", "at"});
}

}  // namespace

bool LiteralLifter::lift(std::string_view text) {
  key_.clear();
  literals_.clear();
  respelled_.clear();
  copied_ = 0;
  // A zero byte marks a literal in the key.
  if (text.find('\0') != std::string_view::npos) return false;
  if (text.size() > std::numeric_limits<int>::max()) return false;

  Lexer lexer(text);
  Token previous;
  const char* sign = nullptr;
  for (Token token = lexer.next(); token.kind != Token::Kind::kEnd; token = lexer.next()) {
    if (previous.is(';')) return false;
    std::size_t begin = token.text.data() - text.data();
    const std::size_t end = begin + token.text.size();
    switch (token.kind) {
      case Token::Kind::kMalformed:
      case Token::Kind::kUnterminated:
      case Token::Kind::kParameter:
        return false;
      case Token::Kind::kOperator:
        if (token.is('-') && expects_operand(previous)) sign = token.text.data();
        break;
      case Token::Kind::kPlainNumber:
      case Token::Kind::kOtherNumber: {
        if (sign != nullptr && sign + 1 == token.text.data() &&
            !binds_tighter_than_minus(Lexer(lexer).next())) {
          --begin;
        }
        std::string_view value = text.substr(begin, end - begin);
        if (token.kind == Token::Kind::kOtherNumber) {
          if (value.size() > kMaxRespelledLength) return false;
          value = keep((value.starts_with('-') ? "-" : "") + number_value(token), text.size());
        }
        add(text, begin, end, kind_of_number(value), value);
        break;
      }
      case Token::Kind::kPlainString:
        add(text, begin, end, LiteralKind::kString,
            undouble_quotes(token.text.substr(1, token.text.size() - 2), text.size()));
        break;
      default:
        break;
    }
    previous = token;
  }
  key_.append(text.substr(copied_));
  return true;
}

void LiteralLifter::add(std::string_view text, std::size_t begin, std::size_t end, LiteralKind kind,
                        std::string_view value) {
  key_.append(text.substr(copied_, begin - copied_));
  key_.push_back('\0');
  key_.push_back(static_cast<char>(kind));
  copied_ = end;
  literals_.push_back({.kind = kind, .offset = static_cast<int>(begin), .text = value});
}

std::size_t LiteralLifter::begin_respelling(std::size_t text_size) {
  // A hexadecimal number grows by less than a quarter in decimal, and nothing else grows.
  const std::size_t most = text_size + text_size / 4;
  if (respelled_.capacity() < most) respelled_.reserve(most);
  return respelled_.size();
}

std::string_view LiteralLifter::keep(std::string_view value, std::size_t text_size) {
  const std::size_t start = begin_respelling(text_size);
  return std::string_view(respelled_.append(value)).substr(start);
}

std::string_view LiteralLifter::undouble_quotes(std::string_view contents, std::size_t text_size) {
  if (contents.find('\'') == std::string_view::npos) return contents;
  const std::size_t start = begin_respelling(text_size);
  for (std::size_t i = 0; i < contents.size(); ++i) {
    respelled_.push_back(contents[i]);
    if (contents[i] == '\'') ++i;
  }
  return std::string_view(respelled_).substr(start);
}

}  // namespace sw
