// Operators and predicates, by precedence climbing.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

// From the loosest to the tightest.
enum class Precedence : std::uint8_t {
  kNone,
  kOr,
  kAnd,
  kNot,
  kIs,
  kComparison,
  // BETWEEN, IN, LIKE, ILIKE and SIMILAR TO.
  kMembership,
  kOther,
  kSum,
  kProduct,
  kPower,
  kTimeZone,
  kCollate,
  kSign,
  kCast,
};

bool is_associative(Precedence precedence) {
  return precedence < Precedence::kIs || precedence > Precedence::kMembership;
}

bool at_other_operator(const Parser& p) {
  return p.at(Token::Kind::kOperator) && p.peek().terminal == kNoTerminal;
}

// Of the operator that comes next, if it follows an operand.
Precedence next_precedence(const Parser& p) {
  using enum Precedence;
  switch (p.peek().terminal) {
    case terminal("or"):
      return kOr;
    case terminal("and"):
      return kAnd;
    case terminal("is"):
    case terminal("isnull"):
    case terminal("notnull"):
      return kIs;
    case terminal("="):
    case terminal("<>"):
    case terminal("<"):
    case terminal("<="):
    case terminal(">"):
    case terminal(">="):
      return kComparison;
    case terminal("not"):
      return p.at_any("between in like ilike similar", 1) ? kMembership : kNone;
    case terminal("between"):
    case terminal("in"):
    case terminal("like"):
    case terminal("ilike"):
    case terminal("similar"):
      return kMembership;
    case terminal("operator"):
      return kOther;
    case terminal("+"):
    case terminal("-"):
      return kSum;
    case terminal("*"):
    case terminal("/"):
    case terminal("%"):
      return kProduct;
    case terminal("^"):
      return kPower;
    case terminal("at"):
      return kTimeZone;
    case terminal("collate"):
      return kCollate;
    case terminal("::"):
      return kCast;
    default:
      return at_other_operator(p) ? kOther : kNone;
  }
}

class OperatorReader {
 public:
  OperatorReader(Parser& parser, bool is_restricted) : p_(parser), is_restricted_(is_restricted) {}

  // An expression whose operators all bind more tightly than `floor`.
  ast::ExprPtr above(Precedence floor, bool may_have_label = false) {
    const Subtree subtree(p_);
    return extend(prefixed_operand(), floor, may_have_label);
  }

  ast::ExprPtr extend(ast::ExprPtr left, Precedence floor, bool may_have_label) {
    while (true) {
      const Precedence precedence = next_precedence(p_);
      if (precedence == Precedence::kNone || precedence < floor) return left;
      if (is_restricted_ && p_.at(Token::Kind::kWord) && !p_.at_any("is operator")) return left;
      if (precedence == floor) {
        if (!is_associative(floor)) p_.fail();
        return left;
      }
      if (may_have_label && at_label_of_target()) return left;
      // SUBSTRING has a SIMILAR with no TO.
      if (p_.at("similar") && !p_.at("to", 1) && !p_.accept("similar to")) return left;
      left = apply(std::move(left), precedence, may_have_label);
    }
  }

 private:
  bool at_label_of_target() const { return at_bare_label(p_) && at_target_end(p_, 1); }

  ast::ExprPtr prefixed_operand() {
    const int offset = p_.offset();
    if (p_.accept("-")) return negation(p_, above(Precedence::kSign), offset);
    if (p_.at("+") || p_.at("operator (") || at_other_operator(p_)) return prefix_operator();
    if (!is_restricted_) {
      if (p_.accept("not")) return logical_not(above(Precedence::kNot), offset);
      if (p_.accept("default")) return make_expr(p_, ast::Default(), offset);
      if (p_.accept("unique")) {
        nulls_not_distinct_clause(p_);
        parenthesized_query(p_);
        throw unsupported("the UNIQUE predicate").at(offset);
      }
    }
    return operand(p_);
  }

  ast::ExprPtr prefix_operator() {
    const int offset = p_.offset();
    const Precedence precedence = p_.at("+") ? Precedence::kSign : Precedence::kOther;
    return make_expr(
        p_, ast::Operator{.name = operator_name(p_, offset), .right = above(precedence)}, offset);
  }

  ast::ExprPtr logical_not(ast::ExprPtr condition, int offset) {
    return make_expr(p_, ast::Logical{ast::Logical::Kind::kNot, {std::move(condition)}}, offset);
  }

  ast::ExprPtr apply(ast::ExprPtr left, Precedence precedence, bool may_have_label) {
    switch (precedence) {
      case Precedence::kOr:
      case Precedence::kAnd:
        return logical_chain(left, precedence, may_have_label);
      case Precedence::kIs:
        return is_predicate(std::move(left));
      case Precedence::kMembership:
        return membership(std::move(left));
      case Precedence::kTimeZone:
        return at_time_zone(std::move(left));
      case Precedence::kCollate:
        return collated(std::move(left));
      case Precedence::kCast:
        return cast(std::move(left));
      default:
        return infix_operator(std::move(left), precedence);
    }
  }

  ast::ExprPtr cast(ast::ExprPtr left) {
    const int offset = p_.offset();
    p_.advance();
    return make_expr(p_, ast::Cast{std::move(left), type_name(p_)}, offset);
  }

  ast::ExprPtr collated(ast::ExprPtr left) {
    const int offset = p_.offset();
    return make_expr(p_, ast::Collate{std::move(left), *collate_clause(p_)}, offset);
  }

  ast::ExprPtr at_time_zone(ast::ExprPtr left) {
    const int offset = p_.offset();
    if (p_.accept("at local")) {
      p_.refuse("AT LOCAL", offset);
      return left;
    }
    p_.expect("at time zone");
    return built_in_call(p_, "timezone", {above(Precedence::kTimeZone), std::move(left)}, offset);
  }

  // One node has all the operands, including those of `(a AND b)` in `(a AND b) AND c`.
  ast::ExprPtr logical_chain(const ast::ExprPtr& left, Precedence precedence, bool may_have_label) {
    using enum ast::Logical::Kind;
    ast::Logical chain{.kind = precedence == Precedence::kAnd ? kAnd : kOr};
    int offset = p_.offset();
    if (const auto* inner = left->as<ast::Logical>(); inner && inner->kind == chain.kind) {
      // Nothing else has seen the node, and copying would take quadratic time.
      chain.operands = std::move(const_cast<ast::Logical*>(inner)->operands);
      offset = left->offset;
      p_.remove_level();
    } else {
      chain.operands.push_back(left);
    }
    do {
      p_.advance();
      chain.operands.push_back(above(precedence));
    } while (next_precedence(p_) == precedence && !(may_have_label && at_label_of_target()));
    return make_expr(p_, std::move(chain), offset);
  }

  ast::ExprPtr infix_operator(ast::ExprPtr left, Precedence precedence) {
    const int offset = p_.offset();
    if (p_.at("operator") && !p_.at("(", 1)) p_.expect("operator (");
    ast::QualifiedName op = operator_name(p_, offset);
    if (at_quantifier()) return quantified(std::move(left), std::move(op));
    return make_expr(p_, ast::Operator{std::move(op), std::move(left), above(precedence)}, offset);
  }

  bool at_quantifier() const { return !is_restricted_ && p_.at_any("any some all"); }

  ast::ExprPtr quantified(ast::ExprPtr left, ast::QualifiedName op) {
    using enum ast::Subquery::Kind;
    const int offset = op.offset;
    const bool all = p_.at("all");
    p_.advance();
    if (p_.peek().opens_query) {
      return subquery(p_, {.kind = all ? kAll : kAny, .left = std::move(left), .op = std::move(op)},
                      offset);
    }
    return make_expr(
        p_,
        ast::ArrayComparison{std::move(op), all, std::move(left), parenthesized(p_, expression)},
        offset);
  }

  ast::ExprPtr membership(ast::ExprPtr left) {
    const int offset = p_.offset();
    const bool negated = p_.accept("not");
    if (p_.accept("between")) return between(std::move(left), negated, offset);
    if (!p_.accept("in")) return pattern_match(std::move(left), negated, offset);
    if (!p_.peek().opens_query) {
      return make_expr(p_, ast::InList{negated, std::move(left), parenthesized(p_, expressions)},
                       offset);
    }
    ast::ExprPtr test = subquery(
        p_, {.kind = ast::Subquery::Kind::kAny, .left = std::move(left), .op = {.name = "="}},
        offset);
    return negated ? logical_not(std::move(test), offset) : test;
  }

  ast::ExprPtr between(ast::ExprPtr left, bool negated, int offset) {
    ast::Between node{.negated = negated,
                      .symmetric = !p_.accept("asymmetric") && p_.accept("symmetric"),
                      .operand = std::move(left),
                      .low = restricted_expression(p_)};
    p_.expect("and");
    node.high = above(Precedence::kMembership);
    return make_expr(p_, std::move(node), offset);
  }

  ast::ExprPtr pattern_match(ast::ExprPtr left, bool negated, int offset) {
    const auto symbol =
        p_.expect_choice<std::string_view>({{"like", "~~"}, {"ilike", "~~*"}, {"similar to", "~"}});
    const bool is_similar = symbol == "~";
    ast::QualifiedName op{.name = (negated ? "!" : "") + std::string(symbol), .offset = offset};
    if (!is_similar && at_quantifier()) return quantified(std::move(left), std::move(op));

    ast::ExprList parts{above(Precedence::kMembership)};
    if (p_.accept("escape")) parts.push_back(above(Precedence::kMembership));
    ast::ExprPtr pattern = parts.front();
    if (is_similar || parts.size() > 1) {
      pattern = built_in_call(p_, is_similar ? "similar_to_escape" : "like_escape",
                              std::move(parts), offset);
    }
    return make_expr(p_, ast::Operator{std::move(op), std::move(left), std::move(pattern)}, offset);
  }

  ast::ExprPtr is_predicate(ast::ExprPtr left) {
    using enum ast::IsTest::Kind;
    const int offset = p_.offset();
    if (p_.accept("isnull")) return make_expr(p_, ast::IsTest{kNull, false, left}, offset);
    if (p_.accept("notnull")) return make_expr(p_, ast::IsTest{kNull, true, left}, offset);
    p_.expect("is");
    const bool negated = p_.accept("not");
    if (p_.accept("distinct from")) {
      return make_expr(p_, ast::IsDistinct{negated, std::move(left), above(Precedence::kIs)},
                       offset);
    }
    if (p_.accept("document")) {
      p_.refuse("XML", offset);
      return left;
    }
    if (is_restricted_) p_.fail();
    if (const auto kind = p_.accept_choice<ast::IsTest::Kind>(
            {{"null", kNull}, {"true", kTrue}, {"false", kFalse}, {"unknown", kUnknown}})) {
      return make_expr(p_, ast::IsTest{*kind, negated, std::move(left)}, offset);
    }
    ast::ExprPtr test = p_.accept_word("json") ? json_predicate(p_, std::move(left), offset)
                                               : is_normalized(std::move(left), offset);
    return negated ? logical_not(std::move(test), offset) : test;
  }

  ast::ExprPtr is_normalized(ast::ExprPtr text, int offset) {
    ast::ExprList arguments{std::move(text)};
    if (ast::ExprPtr form = optional_normal_form(p_)) arguments.push_back(std::move(form));
    p_.expect("normalized");
    return built_in_call(p_, "is_normalized", std::move(arguments), offset);
  }

  Parser& p_;
  const bool is_restricted_;
};

}  // namespace

ast::ExprPtr expression(Parser& p) {
  return OperatorReader(p, /*is_restricted=*/false).above(Precedence::kNone);
}

ast::ExprList expressions(Parser& p) { return list_of(p, expression); }

ast::ExprPtr restricted_expression(Parser& p) {
  return OperatorReader(p, /*is_restricted=*/true).above(Precedence::kNone);
}

ast::ExprPtr labelled_expression(Parser& p) {
  return OperatorReader(p, /*is_restricted=*/false)
      .above(Precedence::kNone, /*may_have_label=*/true);
}

ast::ExprPtr expression_after(Parser& p, ast::ExprPtr first) {
  return OperatorReader(p, /*is_restricted=*/false)
      .extend(std::move(first), Precedence::kNone, /*may_have_label=*/false);
}

}  // namespace sw::grammar
