// Decides who may open a session. Implementations are thread-safe.
#pragma once

#include <string_view>

namespace sw {

class Wire;

class Authenticator {
 public:
  virtual ~Authenticator() = default;

  // Whether it makes clients prove who they are. Only then may the server listen beyond loopback.
  virtual bool verifies_identity() const = 0;

  // Holds whatever exchange it needs, up to but not including AuthenticationOk, and throws 28P01 or
  // 28000 to refuse. It should read only messages of Wire::kMaxSmallMessageBytes.
  virtual void authenticate(Wire& wire, std::string_view user) const = 0;
};

// Believes every client.
class TrustAuthenticator : public Authenticator {
 public:
  bool verifies_identity() const override { return false; }
  void authenticate(Wire& /*wire*/, std::string_view /*user*/) const override {}
};

}  // namespace sw
