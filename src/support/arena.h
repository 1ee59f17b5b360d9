// Memory for nodes that all die together. Nothing in it is ever destructed.
#ifndef SPV2WGSL_SUPPORT_ARENA_H_
#define SPV2WGSL_SUPPORT_ARENA_H_

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace spv2wgsl {

class Arena {
 public:
  template <typename T, typename... Args>
  T* New(Args&&... args) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Allocate(sizeof(T))) T{std::forward<Args>(args)...};
  }

  template <typename T>
  std::span<T> NewArray(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* items = static_cast<T*>(Allocate(count * sizeof(T)));  // NOLINT(bugprone-sizeof-expression)
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <typename T>
  std::span<T> Copy(std::span<const T> source) {
    const std::span<T> items = NewArray<T>(source.size());
    std::copy(source.begin(), source.end(), items.begin());
    return items;
  }

  std::string_view Copy(std::string_view text) {
    return {Copy(std::span<const char>(text)).data(), text.size()};
  }

  size_t size() const { return size_; }

 private:
  static constexpr size_t kAlignment = 8;
  static constexpr size_t kChunkSize = size_t{32} << 10;

  void* Allocate(size_t size) {
    size = (size + kAlignment - 1) & ~(kAlignment - 1);
    if (size > left_) {
      left_ = std::max(size, kChunkSize);
      size_ += left_;
      next_ = chunks_.emplace_back(new std::byte[left_]).get();
    }
    left_ -= size;
    return std::exchange(next_, next_ + size);
  }

  std::vector<std::unique_ptr<std::byte[]>> chunks_;
  std::byte* next_ = nullptr;
  size_t left_ = 0;
  size_t size_ = 0;
};

}  // namespace spv2wgsl

#endif  // SPV2WGSL_SUPPORT_ARENA_H_
