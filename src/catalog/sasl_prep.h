// SASLprep (RFC 4013) as libpq applies it to a password. A verifier must be made from the very
// bytes that the client will hash, so where the two differ, libpq is followed:
//
//  - It looks for forbidden characters and mixed directions before it normalizes, not after.
//  - It normalizes by the current Unicode, not by 3.2.
//  - It takes a password that fails, or of which nothing is left, as it is.
#pragma once

#include <string>
#include <string_view>

namespace sw {

std::string sasl_prepared(std::string_view password);

}  // namespace sw
