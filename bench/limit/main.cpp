// A server that speaks just enough of PostgreSQL's protocol for pgbench, and does no work: every
// statement succeeds, and a SELECT returns one zero. What a client gets from it is the limit that
// the client and the kernel set. Like Sapwood, it has a thread for each connection.
//
// Usage: do_nothing_server PORT
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <thread>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

namespace {

using namespace std::string_view_literals;

constexpr std::size_t kLengthBytes = 4;
// One column of type int4, in text form.
constexpr auto kRowDescription = "\0\1n\0\0\0\0\0\0\0\0\0\0\27\0\4\377\377\377\377\0\0"sv;
constexpr auto kRowOfZero = "\0\1\0\0\0\0010"sv;

std::size_t read_length(std::string_view bytes) {
  std::uint32_t length = 0;
  std::memcpy(&length, bytes.data(), kLengthBytes);
  return ntohl(length);
}

std::string_view take_string(std::string_view& body) {
  const std::string_view text = body.substr(0, body.find('\0'));
  body.remove_prefix(std::min(body.size(), text.size() + 1));
  return text;
}

bool returns_a_row(std::string_view statement) { return statement.starts_with("SELECT"); }

class Conversation {
 public:
  explicit Conversation(int socket) : socket_(socket) {}

  void run() {
    std::array<char, 4096> buffer;
    for (ssize_t size = 0; (size = recv(socket_, buffer.data(), buffer.size(), 0)) > 0;) {
      input_.append(buffer.data(), size);
      answer_whole_messages();
      if (!output_.empty()) send(socket_, output_.data(), output_.size(), MSG_NOSIGNAL);
      output_.clear();
    }
  }

 private:
  void answer_whole_messages() {
    std::string_view unread = input_;
    while (true) {
      // The first message has no type.
      const std::size_t type_bytes = has_started_ ? 1 : 0;
      if (unread.size() < type_bytes + kLengthBytes) break;
      const std::size_t size = type_bytes + read_length(unread.substr(type_bytes));
      if (unread.size() < size) break;
      if (has_started_) {
        answer(unread.front(), unread.substr(0, size).substr(type_bytes + kLengthBytes));
      } else {
        greet();
      }
      unread.remove_prefix(size);
    }
    input_.erase(0, input_.size() - unread.size());
  }

  void greet() {
    has_started_ = true;
    say('R', "\0\0\0\0"sv);
    say('Z', "I");
  }

  void answer(char type, std::string_view body) {
    switch (type) {
      case 'Q':
        portal_has_row_ = returns_a_row(body);
        if (portal_has_row_) say('T', kRowDescription);
        execute();
        return say('Z', "I");
      case 'P':
        prepare(body);
        return say('1');
      case 'B':
        take_string(body);
        portal_has_row_ = statements_with_a_row_.contains(take_string(body));
        return say('2');
      case 'D':
        return portal_has_row_ ? say('T', kRowDescription) : say('n');
      case 'E':
        return execute();
      case 'S':
        return say('Z', "I");
      default:
        return;
    }
  }

  void prepare(std::string_view body) {
    const std::string name(take_string(body));
    statements_with_a_row_.erase(name);
    if (returns_a_row(body)) statements_with_a_row_.insert(name);
  }

  void execute() {
    if (portal_has_row_) say('D', kRowOfZero);
    say('C', "SELECT 1\0"sv);
  }

  void say(char type, std::string_view body = {}) {
    const std::uint32_t length = htonl(static_cast<std::uint32_t>(kLengthBytes + body.size()));
    output_ += type;
    output_.append(reinterpret_cast<const char*>(&length), kLengthBytes).append(body);
  }

  const int socket_;
  std::string input_;
  std::string output_;
  bool has_started_ = false;
  bool portal_has_row_ = false;
  std::set<std::string, std::less<>> statements_with_a_row_;
};

void serve(int client) {
  const int on = 1;
  setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
  Conversation(client).run();
  close(client);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("Usage: do_nothing_server PORT\n", stderr);
    return 2;
  }
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(static_cast<std::uint16_t>(std::stoi(argv[1]))),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(listener, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0 ||
      listen(listener, SOMAXCONN) != 0) {
    std::perror("do_nothing_server");
    return 1;
  }
  for (int client = 0; (client = accept(listener, nullptr, nullptr)) >= 0;) {
    std::thread(serve, client).detach();
  }
  std::perror("do_nothing_server");
  return 1;
}
