#include "parser/raw_tree.h"

#include "parser/feature_names.h"
#include "types/ordering.h"

namespace sw {
namespace {

bool changes_meaning(std::string_view key, std::string_view text) {
  const bool names_tablespace = key == "tablespacename" || key == "tableSpaceName" ||
                                key == "tableSpace" || key == "indexspace";
  return !key.empty() && key != "location" && !(names_tablespace && text == "pg_default");
}

}  // namespace

const RawNode& RawNode::operator[](std::string_view key) const {
  static const RawNode absent;
  for (const RawNode& child : children_) {
    if (child.key_ != key) continue;
    if (child.use_ == Use::kUnread) child.use_ = Use::kRead;
    return child;
  }
  return absent;
}

void RawNode::skip(std::string_view key) const {
  for (const RawNode& child : children_) {
    if (child.key_ == key) child.use_ = Use::kSkipped;
  }
}

int RawNode::offset() const {
  const RawNode& location = (*this)["location"];
  return location ? static_cast<int>(location.number()) : -1;
}

std::uint64_t RawNode::fingerprint() const {
  if (fingerprint_ != 0) return fingerprint_;
  std::uint64_t hash = hash_integer(number_);
  const auto mix = [&](std::uint64_t part) {
    hash = hash_integer(static_cast<std::int64_t>(hash + part));
  };
  for (const std::string_view part : {type_, text_}) mix(hash_bytes(part));
  for (const RawNode& child : children_) {
    if (child.key_ != "location") mix(child.fingerprint() ^ hash_bytes(child.key_));
  }
  return fingerprint_ = hash;
}

SqlError RawNode::refusal() const {
  return unsupported(feature_name(type_.empty() ? text_ : type_)).at(offset());
}

void RawTree::check_all_read() const {
  for (const RawNode& parent : nodes_) {
    for (const RawNode& child : parent.children_) {
      if (parent.use_ == RawNode::Use::kSkipped) {
        child.use_ = RawNode::Use::kSkipped;
      } else if (child.use_ == RawNode::Use::kUnread && changes_meaning(child.key_, child.text_)) {
        throw unsupported(feature_name(child.key_)).at(parent.offset());
      }
    }
  }
}

}  // namespace sw
