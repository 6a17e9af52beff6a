#include "expr/functions/templates/number_template.h"

#include <utility>

#include "base/sql_error.h"
#include "expr/functions/templates/template_text.h"

namespace sw {
namespace {

class NumberTemplateParser {
 public:
  explicit NumberTemplateParser(std::string_view text) : rest_(text) {}

  NumberTemplate parse() && {
    while (!rest_.empty()) {
      const bool was_scientific = result_.is_scientific;
      if (take_place() || take_sign() || take_mode() || take_decoration()) {
        if (was_scientific) throw invalid("\"EEEE\" must be the last pattern used");
        continue;
      }
      for (const std::string_view character : take_template_literal(rest_)) {
        result_.parts.push_back({Kind::kLiteral, character});
      }
    }
    return std::move(result_);
  }

 private:
  using Kind = NumberTemplate::Kind;
  using ClingingSign = NumberTemplate::ClingingSign;

  static SqlError invalid(const char* message) { return {SqlState::kSyntaxError, message}; }

  bool take(std::string_view keyword) {
    taken_ = rest_.substr(0, keyword.size());
    return take_template_keyword(rest_, keyword);
  }

  void add(Kind kind) { result_.parts.push_back({kind, taken_}); }

  bool take_place() {
    if (take("9") || take("0")) {
      add_digit(taken_ == "0");
    } else if (take(".") || take("D")) {
      if (std::exchange(result_.has_point, true)) throw invalid("multiple decimal points");
      add(Kind::kPoint);
    } else if (take("V")) {
      result_.has_shift = true;
    } else {
      return false;
    }
    if (result_.has_shift && result_.has_point) {
      throw invalid("cannot use \"V\" and decimal point together");
    }
    return true;
  }

  void add_digit(bool is_zero) {
    if (result_.clinging_sign == ClingingSign::kBrackets) {
      throw invalid("digits must be ahead of \"PR\"");
    }
    add(Kind::kDigit);
    if (result_.has_point) {
      ++result_.scale;
    } else if (result_.has_shift && !is_zero) {
      ++result_.shift;
    } else {
      if (is_zero && !result_.first_zero) result_.first_zero = result_.whole_count;
      ++result_.whole_count;
    }
    if (is_zero) result_.end_of_zeros = result_.whole_count + result_.scale;
  }

  bool has_s() const {
    return result_.clinging_sign == ClingingSign::kBefore ||
           result_.clinging_sign == ClingingSign::kAfter;
  }
  bool has_placed_sign() const { return result_.places_minus || result_.places_plus; }
  bool has_any_sign() const {
    return has_placed_sign() || result_.clinging_sign != ClingingSign::kUnspecified;
  }

  void reject_sign_if(bool conflicts) const {
    if (!conflicts) return;
    throw SqlError(SqlState::kSyntaxError,
                   fmt::format("cannot use \"{}\" together with an earlier sign", taken_));
  }

  void add_placed_sign(Kind kind) {
    reject_sign_if(has_s());
    result_.places_minus |= kind != Kind::kPlus;
    result_.places_plus |= kind != Kind::kMinus;
    add(kind);
  }

  bool take_sign() {
    if (take("MI")) {
      add_placed_sign(Kind::kMinus);
    } else if (take("PL")) {
      add_placed_sign(Kind::kPlus);
    } else if (take("SG")) {
      add_placed_sign(Kind::kSign);
    } else if (take("PR")) {
      reject_sign_if(has_s() || has_placed_sign());
      result_.clinging_sign = ClingingSign::kBrackets;
    } else if (take("SP")) {
      // Reserved for spelling the number out. It does nothing.
    } else if (take("S")) {
      reject_sign_if(has_any_sign());
      result_.clinging_sign = result_.has_point ? ClingingSign::kAfter : ClingingSign::kBefore;
      result_.digits_before_sign = result_.whole_count;
    } else {
      return false;
    }
    return true;
  }

  // B and C, Oracle's patterns for a blank zero and for the ISO currency, change no result.
  bool take_mode() {
    if (take("FM")) {
      result_.is_compact = true;
    } else if (take("RN")) {
      result_.is_roman = true;
      add(Kind::kRoman);
    } else if (take("EEEE")) {
      if (result_.is_compact || result_.is_roman || result_.has_shift || has_leading_b_ ||
          has_any_sign()) {
        throw invalid("\"EEEE\" is incompatible with other formats");
      }
      result_.is_scientific = true;
    } else if (take("B")) {
      has_leading_b_ |= result_.whole_count + result_.scale == 0;
    } else {
      return take("C");
    }
    return true;
  }

  bool take_decoration() {
    if (take(",") || take("G")) {
      add(Kind::kGroup);
    } else if (take("L")) {
      add(Kind::kCurrency);
    } else if (take("TH")) {
      add(Kind::kOrdinal);
    } else {
      return false;
    }
    return true;
  }

  std::string_view rest_;
  std::string_view taken_;
  bool has_leading_b_ = false;
  NumberTemplate result_;
};

}  // namespace

NumberTemplate parse_number_template(std::string_view text) {
  return NumberTemplateParser(text).parse();
}

}  // namespace sw
