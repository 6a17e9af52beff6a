#include "expr/text_search/tokenizer.h"

#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "expr/text_search/token_shapes.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw::fts {
namespace {

class DocumentTokenizer {
 public:
  DocumentTokenizer(std::string_view text, InterruptPacer& pacer, TokenSink sink)
      : text_(text), shapes_(text, pacer), pacer_(pacer), sink_(sink) {}

  void run() {
    while (start_ < text_.size()) {
      const TokenShape shape = next_shape();
      if (shape.type == kHost) {
        emit_host(shape);
      } else if (std::ranges::count(kCompounds, shape.type) > 0) {
        emit_compound(shape);
      } else {
        emit(shape);
      }
    }
  }

 private:
  using enum TokenType;

  // By WordKind.
  using TypeByKind = std::array<TokenType, 3>;
  static constexpr TypeByKind kWords = {kAsciiWord, kWord, kNumericWord};
  static constexpr TypeByKind kCompounds = {kAsciiCompound, kCompound, kNumericCompound};
  static constexpr TypeByKind kParts = {kAsciiPart, kWordPart, kNumericPart};

  static TokenShape typed(WordShape word, const TypeByKind& types) {
    return {types[static_cast<std::size_t>(word.kind)], word.end};
  }

  void announce(TokenShape shape) {
    pacer_.step(shape.end - start_);
    sink_(shape.type, text_.substr(start_, shape.end - start_));
  }
  void emit(TokenShape shape) {
    announce(shape);
    start_ = shape.end;
  }

  TokenShape next_shape() {
    const char first = text_[start_];
    TokenShapes::Found found;
    if (first == '<') {
      found = shapes_.tag(start_);
    } else if (shapes_.is_in_script()) {
      return blank();
    } else if (shapes_.starts_word(start_)) {
      return is_digit(first) ? shape_at_digit() : shape_at_letter();
    } else if ((first == '-' || first == '+') && is_digit(shapes_.at(start_ + 1))) {
      return signed_number();
    } else if (first == '&') {
      found = shapes_.entity(start_);
    } else if (first == '/' || first == '.' || first == '~') {
      found = shapes_.path(start_, /*follows_word=*/false);
    }
    return found ? *found : blank();
  }

  // Only some of the characters that can start a token end it, so " ./a" has no path "./a".
  TokenShape blank() const {
    const auto ends_blank = [&](std::size_t offset) {
      if (text_[offset] == '<') return true;
      return !shapes_.is_in_script() &&
             (shapes_.starts_word(offset) || Bytes("-+&/").find(text_[offset]) != Bytes::npos);
    };
    std::size_t end = start_;
    do {
      end += utf8_char_size(text_[end]);
    } while (end < text_.size() && !ends_blank(end));
    return {kBlank, end};
  }

  TokenShape signed_number() const {
    const TokenShape number = shapes_.number(start_ + 1);
    if (number.type == kVersion) return {kBlank, start_ + 1};
    return {number.type == kUnsignedInteger ? kSignedInteger : number.type, number.end};
  }

  TokenShape shape_at_digit() {
    const TokenShape number = shapes_.number(start_);
    const std::size_t digits_end = shapes_.skip_digits(start_);
    if (number.type == kScientific && text_[digits_end] != '.') return number;
    if (const auto address = shapes_.address(start_)) return *address;
    if (number.type != kUnsignedInteger) return number;
    const WordShape word = shapes_.word(start_);
    if (word.end > digits_end) return extend_word(word);
    if (shapes_.at(digits_end) != '/') return number;
    return shapes_.path(digits_end, /*follows_word=*/true).value_or(number);
  }

  TokenShape shape_at_letter() {
    const WordShape word = shapes_.word(start_);
    const char next = shapes_.at(word.end);
    if (next == ' ' && word.kind == WordKind::kAscii) return typed(word, kWords);
    if (const auto address = shapes_.address(start_)) return *address;
    if (word.kind == WordKind::kAscii && text_.substr(word.end).starts_with("://")) {
      return {kProtocol, word.end + 3};
    }
    return extend_word(word);
  }

  TokenShape extend_word(WordShape word) {
    const char next = shapes_.at(word.end);
    TokenShapes::Found longer;
    if (next == '-') {
      longer = compound(word);
    } else if (next == '@' && word.kind == WordKind::kWithDigits) {
      longer = shapes_.email_domain(word.end);
    } else if ((next == '.' || next == '/') && word.kind != WordKind::kLetters) {
      longer = shapes_.path(word.end, /*follows_word=*/true);
    }
    return longer.value_or(typed(word, kWords));
  }

  // A number is no part of a hyphenated word.
  std::optional<WordShape> part_at(std::size_t offset) const {
    if (!shapes_.starts_word(offset)) return std::nullopt;
    const WordShape part = shapes_.word(offset);
    return part.end > shapes_.skip_digits(offset) ? std::optional(part) : std::nullopt;
  }

  TokenShapes::Found compound(WordShape first) const {
    WordShape whole = first;
    while (shapes_.at(whole.end) == '-') {
      const std::optional<WordShape> part = part_at(whole.end + 1);
      if (!part) break;
      whole = {std::max(whole.kind, part->kind), part->end};
    }
    return whole.end > first.end ? std::optional(typed(whole, kCompounds)) : std::nullopt;
  }

  void emit_compound(TokenShape whole) {
    announce(whole);
    while (const std::optional<WordShape> part = part_at(start_)) {
      emit(typed(*part, kParts));
      // Even the hyphen before a number that follows is no sign.
      if (shapes_.at(start_) != '-' || shapes_.word(start_ + 1).end == start_ + 1) return;
      emit({kBlank, start_ + 1});
    }
  }

  void emit_host(TokenShape host) {
    const TokenShapes::Found path = shapes_.url_path(host.end);
    if (path) announce({kUrl, path->end});
    emit(host);
    if (path) emit(*path);
  }

  std::string_view text_;
  TokenShapes shapes_;
  InterruptPacer& pacer_;
  TokenSink sink_;
  std::size_t start_ = 0;
};

}  // namespace

std::span<const TokenTypeName, kTokenTypeCount> token_type_names() {
  static constexpr TokenTypeName kNames[] = {
      {"asciiword", "Word, all ASCII"},
      {"word", "Word, all letters"},
      {"numword", "Word, letters and digits"},
      {"email", "Email address"},
      {"url", "URL"},
      {"host", "Host"},
      {"sfloat", "Scientific notation"},
      {"version", "Version number"},
      {"hword_numpart", "Hyphenated word part, letters and digits"},
      {"hword_part", "Hyphenated word part, all letters"},
      {"hword_asciipart", "Hyphenated word part, all ASCII"},
      {"blank", "Space symbols"},
      {"tag", "XML tag"},
      {"protocol", "Protocol head"},
      {"numhword", "Hyphenated word, letters and digits"},
      {"asciihword", "Hyphenated word, all ASCII"},
      {"hword", "Hyphenated word, all letters"},
      {"url_path", "URL path"},
      {"file", "File or path name"},
      {"float", "Decimal notation"},
      {"int", "Signed integer"},
      {"uint", "Unsigned integer"},
      {"entity", "XML entity"},
  };
  return kNames;
}

void check_parser_name(std::string_view schema, std::string_view name) {
  if (name == "default" && (schema.empty() || schema == "pg_catalog")) return;
  throw SqlError(SqlState::kUndefinedObject,
                 fmt::format("text search parser \"{}{}{}\" does not exist", schema,
                             schema.empty() ? "" : ".", name));
}

void tokenize(std::string_view text, InterruptPacer& pacer, TokenSink sink) {
  DocumentTokenizer(text, pacer, sink).run();
}

}  // namespace sw::fts
