// The registry of statements, by their leading words.
#include "parser/grammar/grammar.h"
#include "parser/grammar/routines.h"

namespace sw::grammar {
namespace {

using StatementRule = ast::Statement (*)(Parser&);

template <auto kRule, auto... kArguments>
ast::Statement rule(Parser& p) {
  return {kRule(p, kArguments...)};
}

ast::Statement checkpoint(Parser& /*p*/) { return {ast::Checkpoint()}; }

ast::Statement two_phase_commit(Parser& p) {
  string_constant(p);
  p.refuse("two-phase commit");
  return {};
}

ast::Statement user_mapping(Parser& p) {
  p.refuse_statement("a user mapping");
  return {};
}

ast::Statement operator_group(Parser& p) {
  p.refuse_statement("a user's operator class or family");
  return {};
}

ast::Statement drop_user_mapping_if_exists(Parser& p) {
  p.expect("for");
  if (!p.accept("user")) role_name(p);
  p.expect("server");
  return {ast::DropLackedObjects{"user mapping", {name(p)}}};
}

// A relation, whose kind follows words that may qualify it, or else a kind that is missing.
ast::Statement any_other_create(Parser& p) {
  const bool or_replace = p.accept("or replace");
  const ast::Persistence persistence = optional_persistence(p);
  if (p.accept("view")) return {create_view(p, persistence, or_replace)};
  if (!or_replace && p.accept("table")) return create_table(p, persistence);
  if (!or_replace && p.accept("sequence")) return {create_sequence(p, persistence)};
  if (!or_replace && persistence != ast::Persistence::kTemporary && p.accept("materialized view")) {
    return {create_materialized_view(p, persistence)};
  }
  if (p.accept("recursive view")) {
    p.refuse_statement("CREATE RECURSIVE VIEW");
  } else if (or_replace && persistence == ast::Persistence::kPermanent) {
    replace_missing_object(p);
  } else if (persistence == ast::Persistence::kPermanent) {
    create_missing_object(p);
  } else {
    p.fail();
  }
  return {};
}

ast::Statement any_other_alter(Parser& p) {
  if (p.accept("system")) {
    p.refuse("ALTER SYSTEM");
    alter_system(p);
  } else {
    alter_missing_object(p);
  }
  return {};
}

// A phrase precedes those that it starts with.
constexpr Choice<StatementRule> kStatements[] = {
    {"abort", rule<abort>},
    {"alter aggregate", alter_aggregate},
    {"alter database", alter_database},
    {"alter default privileges", rule<alter_default_privileges>},
    {"alter domain", alter_domain},
    {"alter extension", alter_extension},
    {"alter function", rule<alter_routine, ast::ObjectKind::kFunction>},
    {"alter group", alter_group},
    {"alter index", rule<alter_relation, ast::ObjectKind::kIndex>},
    {"alter materialized view", rule<alter_relation, ast::ObjectKind::kMaterializedView>},
    {"alter operator class", operator_group},
    {"alter operator family", operator_group},
    {"alter operator", alter_operator},
    {"alter procedure", rule<alter_routine, ast::ObjectKind::kProcedure>},
    {"alter role", alter_role},
    {"alter routine", rule<alter_routine, ast::ObjectKind::kRoutine>},
    {"alter schema", alter_schema},
    {"alter sequence", rule<alter_relation, ast::ObjectKind::kSequence>},
    {"alter statistics", alter_statistics},
    {"alter table", rule<alter_relation, ast::ObjectKind::kTable>},
    {"alter text search configuration", alter_search_configuration},
    {"alter text search dictionary", alter_search_dictionary},
    {"alter trigger", rule<alter_trigger>},
    {"alter type", alter_type},
    {"alter user mapping for", user_mapping},
    {"alter user", alter_role},
    {"alter view", rule<alter_relation, ast::ObjectKind::kView>},
    {"alter", any_other_alter},
    {"analyse", rule<analyze>},
    {"analyze", rule<analyze>},
    {"begin", rule<begin>},
    {"call", rule<call>},
    {"checkpoint", checkpoint},
    {"close", rule<close_cursor>},
    {"comment on trigger", rule<comment_on_trigger>},
    {"comment on", comment},
    {"commit prepared", two_phase_commit},
    {"commit", rule<commit>},
    {"copy", rule<copy>},
    {"create aggregate", rule<create_aggregate, /*or_replace=*/false>},
    {"create cast", rule<create_cast>},
    {"create database", rule<create_database>},
    {"create domain", rule<create_domain>},
    {"create extension", rule<create_extension>},
    {"create function", rule<create_routine, /*is_procedure=*/false, /*or_replace=*/false>},
    {"create group", rule<create_role, /*is_user=*/false>},
    {"create index", rule<create_index, /*unique=*/false>},
    {"create operator class", operator_group},
    {"create operator family", operator_group},
    {"create operator", rule<create_operator>},
    {"create or replace aggregate", rule<create_aggregate, /*or_replace=*/true>},
    {"create or replace function", rule<create_routine, /*is_procedure=*/false, true>},
    {"create or replace procedure", rule<create_routine, /*is_procedure=*/true, true>},
    {"create procedure", rule<create_routine, /*is_procedure=*/true, /*or_replace=*/false>},
    {"create role", rule<create_role, /*is_user=*/false>},
    {"create schema", rule<create_schema>},
    {"create trigger", rule<create_trigger, /*or_replace=*/false>},
    {"create constraint trigger", rule<create_constraint_trigger, /*or_replace=*/false>},
    {"create or replace trigger", rule<create_trigger, /*or_replace=*/true>},
    {"create or replace constraint trigger", rule<create_constraint_trigger, /*or_replace=*/true>},
    {"create statistics", rule<create_statistics>},
    {"create text search configuration", rule<create_search_configuration>},
    {"create text search dictionary", rule<create_search_dictionary>},
    {"create type", rule<create_type>},
    {"create unique index", rule<create_index, /*unique=*/true>},
    {"create user mapping for", user_mapping},
    {"create user mapping if not exists", user_mapping},
    {"create user", rule<create_role, /*is_user=*/true>},
    {"create", any_other_create},
    {"deallocate", rule<deallocate>},
    {"declare", rule<declare_cursor>},
    {"discard", rule<discard>},
    {"do", rule<do_block>},
    {"drop database", rule<drop_database>},
    {"drop group", rule<drop_role>},
    {"drop owned by", rule<drop_owned>},
    {"drop role", rule<drop_role>},
    {"drop trigger", rule<drop_trigger>},
    {"drop user mapping for", user_mapping},
    {"drop user mapping if exists", drop_user_mapping_if_exists},
    {"drop user", rule<drop_role>},
    {"drop", rule<drop>},
    {"end", rule<commit>},
    {"execute", rule<execute>},
    {"explain", rule<explain>},
    {"fetch", rule<fetch, /*is_move=*/false>},
    {"grant", rule<grant_or_revoke, /*revoke=*/false>},
    {"listen", rule<listen>},
    {"lock", rule<lock>},
    {"move", rule<fetch, /*is_move=*/true>},
    {"notify", rule<notify>},
    {"prepare", rule<prepare>},
    {"reassign owned by", rule<reassign_owned>},
    {"refresh materialized view", rule<refresh_materialized_view>},
    {"reindex", rule<reindex>},
    {"release", rule<release>},
    {"reset", rule<reset>},
    {"revoke", rule<grant_or_revoke, /*revoke=*/true>},
    {"rollback prepared", two_phase_commit},
    {"rollback", rule<rollback>},
    {"savepoint", rule<savepoint>},
    {"set", set},
    {"show", rule<show>},
    {"start transaction", rule<start_transaction>},
    {"truncate", rule<truncate>},
    {"unlisten", rule<unlisten>},
    {"vacuum", rule<vacuum>},
};

}  // namespace

ast::Statement statement(Parser& p) {
  if (p.at_any("select insert update delete with values table merge (")) {
    return data_statement_or_select_into(p);
  }
  for (const auto& [words, read] : kStatements) {
    if (p.accept(words)) return read(p);
  }
  missing_statement(p);
  return {};
}

}  // namespace sw::grammar
