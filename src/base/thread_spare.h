// Borrows the thread's own T, as its last borrower left it, so that steady use allocates nothing. A
// borrower that is nested in another gets a new one, and is merely slower.
#pragma once

#include <utility>

namespace sw {

template <typename T>
class ThreadSpare {
 public:
  ThreadSpare() : shelf_(shelf_of_thread()), item_(std::exchange(shelf_, nullptr)) {
    if (item_ == nullptr) [[unlikely]] {
      item_ = make_item();
    }
  }
  ThreadSpare(const ThreadSpare&) = delete;
  ThreadSpare& operator=(const ThreadSpare&) = delete;
  ~ThreadSpare() { delete std::exchange(shelf_, item_); }

  T& operator*() const { return *item_; }
  T* operator->() const { return item_; }

 private:
  struct ShelfClearer {
    ~ShelfClearer() { delete std::exchange(shelf_of_thread(), nullptr); }
  };

  // A bare pointer, since each use of a thread-local with a destructor checks a second one.
  static T*& shelf_of_thread() {
    thread_local constinit T* shelf = nullptr;
    return shelf;
  }

  [[gnu::noinline]] static T* make_item() {
    thread_local const ShelfClearer at_exit;
    return new T();
  }

  T*& shelf_;
  T* item_;
};

}  // namespace sw
