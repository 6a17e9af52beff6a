#include "commands/copy/copy_options.h"

#include <algorithm>
#include <map>

#include "base/sql_error.h"

namespace sw {
namespace {

SqlError misused_copy_option(std::string message) {
  return {SqlState::kFeatureNotSupported, std::move(message)};
}

SqlError invalid_copy_option(std::string message) {
  return {SqlState::kInvalidParameterValue, std::move(message)};
}

class CopyOptionReader {
 public:
  CopyOptionReader(const ast::OptionList& list, bool is_from, CopyOptions& options)
      : is_from_(is_from), options_(options) {
    for (const ast::Option& option : list) {
      if (!unread_.emplace(option.name, &option).second) {
        throw SqlError(SqlState::kSyntaxError, "conflicting or redundant options")
            .at(option.offset);
      }
    }
  }

  void read() {
    read_format();
    read_header();
    read_characters();
    read_forced("force_quote", "force quote", false, &CopyColumn::force_quote);
    read_forced("force_not_null", "force not null", true, &CopyColumn::force_not_null);
    read_forced("force_null", "force null", true, &CopyColumn::force_null);
    if (const ast::Option* encoding = take("encoding")) {
      options_.encoding = find_encoding(encoding->as_string());
    }
    // Rows never need freezing, so every COPY already has the benefit that this asks for.
    if (const ast::Option* freeze = take("freeze")) freeze->as_bool();
    for (const std::string_view lacking :
         {"default", "log_verbosity", "on_error", "reject_limit"}) {
      if (const ast::Option* option = take(lacking)) {
        throw unsupported(fmt::format("the COPY option \"{}\"", lacking)).at(option->offset);
      }
    }
    if (!unread_.empty()) {
      const ast::Option& option = *unread_.begin()->second;
      throw SqlError(SqlState::kSyntaxError,
                     fmt::format("option \"{}\" not recognized", option.name))
          .at(option.offset);
    }
  }

 private:
  const ast::Option* take(std::string_view name) {
    const auto node = unread_.extract(name);
    return node.empty() ? nullptr : node.mapped();
  }

  void read_format() {
    const ast::Option* format = take("format");
    if (format == nullptr || format->as_string() == "text") return;
    if (format->as_string() == "binary") {
      options_.format = CopyOptions::Format::kBinary;
    } else if (format->as_string() == "csv") {
      options_.format = CopyOptions::Format::kCsv;
      options_.delimiter = ',';
      options_.null_text.clear();
    } else {
      throw invalid_copy_option(
          fmt::format("COPY format \"{}\" not recognized", format->as_string()))
          .at(format->offset);
    }
  }

  void read_header() {
    const ast::Option* header = take("header");
    if (header == nullptr) return;
    if (header->value == "match") {
      if (!is_from_) throw misused_copy_option("cannot use \"match\" with HEADER in COPY TO");
      options_.header = CopyOptions::Header::kMatch;
    } else if (header->as_bool()) {
      options_.header = CopyOptions::Header::kPresent;
    }
    if (options_.is_binary() && options_.header != CopyOptions::Header::kNone) {
      throw misused_copy_option("cannot specify HEADER in BINARY mode");
    }
  }

  void read_character(std::string_view name, char& character) {
    const ast::Option* option = take(name);
    if (option == nullptr) return;
    if (name != "delimiter" && !options_.is_csv()) {
      throw misused_copy_option(fmt::format("COPY {} available only in CSV mode", name));
    }
    if (option->as_string().size() != 1) {
      throw misused_copy_option(fmt::format("COPY {} must be a single one-byte character", name));
    }
    character = option->as_string().front();
  }

  void read_characters() {
    if (options_.is_binary() && (unread_.contains("delimiter") || unread_.contains("null"))) {
      throw SqlError(SqlState::kSyntaxError,
                     fmt::format("cannot specify {} in BINARY mode",
                                 unread_.contains("delimiter") ? "DELIMITER" : "NULL"));
    }
    read_character("delimiter", options_.delimiter);
    read_character("quote", options_.quote);
    options_.escape = options_.quote;
    read_character("escape", options_.escape);
    if (const ast::Option* null = take("null")) options_.null_text = null->as_string();
    check_characters();
  }

  void check_characters() const {
    const char delimiter = options_.delimiter;
    const std::string& null_text = options_.null_text;
    if (delimiter == '\n' || delimiter == '\r') {
      throw invalid_copy_option("COPY delimiter cannot be newline or carriage return");
    }
    if (null_text.find_first_of("\r\n") != std::string::npos) {
      throw invalid_copy_option("COPY null representation cannot use newline or carriage return");
    }
    const bool may_follow_backslash = delimiter == '\\' || delimiter == '.' ||
                                      (delimiter >= 'a' && delimiter <= 'z') ||
                                      (delimiter >= '0' && delimiter <= '9');
    if (!options_.is_csv() && may_follow_backslash) {
      throw invalid_copy_option(fmt::format("COPY delimiter cannot be \"{}\"", delimiter));
    }
    if (options_.is_csv() && delimiter == options_.quote) {
      throw invalid_copy_option("COPY delimiter and quote must be different");
    }
    if (null_text.find(delimiter) != std::string::npos) {
      throw misused_copy_option("COPY delimiter must not appear in the NULL specification");
    }
    if (options_.is_csv() && null_text.find(options_.quote) != std::string::npos) {
      throw misused_copy_option("CSV quote character must not appear in the NULL specification");
    }
  }

  void read_forced(std::string_view name, std::string_view spelled, bool is_for_input,
                   bool CopyColumn::* flag) {
    const ast::Option* option = take(name);
    if (option == nullptr) return;
    if (!options_.is_csv()) {
      throw misused_copy_option(fmt::format("COPY {} available only in CSV mode", spelled));
    }
    if (is_for_input != is_from_) {
      throw misused_copy_option(fmt::format("COPY {} only available using COPY {}", spelled,
                                            is_for_input ? "FROM" : "TO"));
    }
    if (option->value == "*" && !is_for_input) {
      for (CopyColumn& column : options_.columns) column.*flag = true;
    } else if (option->list.empty()) {
      throw invalid_copy_option(
          fmt::format("argument to option \"{}\" must be a list of column names", name));
    }
    for (const std::string& column_name : option->list) {
      const auto column = std::ranges::find(options_.columns, column_name, &CopyColumn::name);
      if (column == options_.columns.end()) {
        throw SqlError(
            SqlState::kInvalidColumnReference,
            fmt::format("{} column \"{}\" not referenced by COPY", spelled, column_name));
      }
      (*column).*flag = true;
    }
  }

  bool is_from_;
  CopyOptions& options_;
  std::map<std::string_view, const ast::Option*> unread_;
};

}  // namespace

CopyOptions read_copy_options(const ast::OptionList& list, bool is_from, Encoding client_encoding,
                              std::vector<CopyColumn> columns) {
  CopyOptions options{.encoding = client_encoding, .columns = std::move(columns)};
  CopyOptionReader(list, is_from, options).read();
  if (options.is_binary() && client_encoding != Encoding::kUtf8) {
    throw unsupported("binary COPY with a client_encoding other than UTF8");
  }
  return options;
}

}  // namespace sw
