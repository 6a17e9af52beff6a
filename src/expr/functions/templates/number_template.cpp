#include "expr/functions/templates/number_template.h"

#include "base/sql_error.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {
namespace {

class NumberTemplateParser {
 public:
  explicit NumberTemplateParser(std::string_view text) : rest_(text) {}

  NumberTemplate parse() && {
    while (!rest_.empty()) {
      if (take_char(rest_, '"')) {
        taken_ = take_while(rest_, [](char c) { return c != '"'; });
        add(Kind::kLiteral);
        take_char(rest_, '"');
      } else if (!take_mode() && !take_sign()) {
        take_part();
      }
    }
    if (is_shifting_ && result_.has_point) {
      throw SqlError(SqlState::kSyntaxError, "cannot use \"V\" and decimal point together");
    }
    return std::move(result_);
  }

 private:
  using Kind = NumberTemplate::Kind;
  using LeadingSign = NumberTemplate::LeadingSign;
  using Notation = NumberTemplate::Notation;

  bool take(std::string_view pattern) {
    taken_ = rest_.substr(0, pattern.size());
    if (!equals_ignoring_case(taken_, pattern)) return false;
    rest_.remove_prefix(pattern.size());
    return true;
  }

  void add(Kind kind) { result_.parts.push_back({kind, std::string(taken_)}); }

  bool take_mode() {
    if (take("fm")) {
      result_.is_compact = true;
    } else if (take("eeee")) {
      result_.notation = Notation::kScientific;
    } else if (take("rn")) {
      result_.notation = taken_ == "rn" ? Notation::kRomanSmall : Notation::kRomanCapitals;
    } else if (take("v")) {
      is_shifting_ = true;
    } else {
      return false;
    }
    return true;
  }

  bool take_sign() {
    const bool has_digits = result_.whole_count > 0 || result_.has_point;
    if (take("pl")) {
      add(Kind::kPlus);
    } else if (take("pr")) {
      add(Kind::kClosingBracket);
      result_.leading_sign = LeadingSign::kBracket;
    } else if (take("mi")) {
      add(Kind::kMinus);
      result_.leading_sign = LeadingSign::kNone;
    } else if (take("sg") || (has_digits && take("s"))) {
      add(Kind::kSign);
      result_.leading_sign = LeadingSign::kNone;
    } else if (take("s")) {
      result_.leading_sign = LeadingSign::kMinusOrPlus;
    } else {
      return false;
    }
    return true;
  }

  void take_part() {
    if (take("9") || take("0")) {
      add_digit(taken_ == "0");
    } else if (take(".") || take("d")) {
      if (result_.has_point) throw SqlError(SqlState::kSyntaxError, "multiple decimal points");
      result_.has_point = true;
      add(Kind::kPoint);
    } else if (take(",") || take("g")) {
      add(Kind::kGroup);
    } else if (take("l")) {
      add(Kind::kCurrency);
    } else if (take("th")) {
      add(Kind::kOrdinal);
    } else {
      take(utf8_prefix(rest_, 1));
      add(Kind::kLiteral);
    }
  }

  void add_digit(bool is_zero) {
    add(Kind::kDigit);
    if (result_.has_point) {
      ++result_.scale;
      if (is_zero) result_.forced_scale = result_.scale;
      return;
    }
    ++result_.whole_count;
    if (is_zero || result_.forced_whole_count > 0) ++result_.forced_whole_count;
    if (is_shifting_) ++result_.shift;
  }

  std::string_view rest_;
  std::string_view taken_;
  bool is_shifting_ = false;
  NumberTemplate result_;
};

}  // namespace

NumberTemplate parse_number_template(std::string_view text) {
  return NumberTemplateParser(text).parse();
}

}  // namespace sw
