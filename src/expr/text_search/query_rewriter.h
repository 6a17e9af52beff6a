// ts_rewrite: replaces parts of a query. Not thread-safe.
//
// A chain of ANDs or of ORs is one term with any number of operands, kept sorted, so that `a & c`
// is found in `c & b & a`. The order is PostgreSQL's, which shows in the result.
#pragma once

#include <deque>
#include <vector>

#include "base/interrupt_pacer.h"
#include "types/text_search/query.h"

namespace sw::fts {

class TsqueryRewriter {
 public:
  // All the trees that it is given must outlive it.
  TsqueryRewriter(QueryTree query, const Interrupt* interrupt);

  // An empty substitute deletes. Requires: the target is not empty.
  void replace(QueryTree target, QueryTree substitute);
  // Merges and sorts what replace() has put in, which the next replace() would do too.
  void normalize();
  QueryTree result(Arena& arena) const;

 private:
  struct Term {
    // Its own operands do not count.
    QueryTree node;
    // The right one first.
    std::vector<Term*> operands;
    // It is a substitute, and is not searched in turn.
    bool is_new = false;
  };

  Term* term_of(QueryTree tree);
  void normalize(Term& term);
  void sort_operands(Term& term);
  void sort_throughout(Term& term);
  int compare(const Term& left, const Term& right);
  Term* replace_in(Term* term, const Term& target, QueryTree substitute);
  bool remove_operands(Term& term, const Term& target);
  Term* substitute_term(QueryTree substitute);
  static QueryTree tree_of(const Term& term, Arena& arena);

  InterruptPacer pacer_;
  std::deque<Term> terms_;
  std::size_t substituted_terms_ = 0;
  Term* root_;
};

}  // namespace sw::fts
