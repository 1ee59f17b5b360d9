// The instructions of a module that is being rewritten: nodes that never move, in linked lists.
#ifndef SPV2WGSL_SPIRV_CODE_H_
#define SPV2WGSL_SPIRV_CODE_H_

#include "spirv/instruction.h"

namespace spv2wgsl::spirv {

// A `Rewriter` makes and owns these. Assign to `op`, `type` and `origin` freely; the operands
// change through the rewriter, and the result id never does.
class Node : public Instruction {
 public:
  Node() = default;
  explicit Node(const Instruction& inst) : Instruction(inst) {}
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;

  // A list is a ring through one OpNop, which is both before its first node and after its last.
  Node& next() const { return *next_; }
  Node& previous() const { return *previous_; }

  // Takes this out of its list, if it is in one. What is in no list is not in the new module, and
  // takes its names, its decorations and its places in interfaces with it.
  void Remove() {
    if (!IsInList()) return;
    previous_->next_ = next_;
    next_->previous_ = previous_;
    previous_ = this;  // `next_` stays, for a loop that is about to come here.
  }
  bool IsInList() const { return previous_ != this; }

  // Puts this before `place`, wherever it was.
  void MoveBefore(Node& place) {
    if (&place == this) return;
    Remove();
    previous_ = place.previous_;
    next_ = &place;
    previous_->next_ = place.previous_ = this;
  }

 private:
  Node* previous_ = this;
  Node* next_ = this;
};

// A loop over this may remove any node, and move any but the next. It does not visit what it adds
// on either side of the node that it is at.
class Code {
 public:
  class Iterator {
   public:
    explicit Iterator(Node& at) : at_(&at), next_(&at.next()) {}
    Node& operator*() const { return *at_; }
    void operator++() {
      while (!next_->IsInList() && next_ != &next_->next()) next_ = &next_->next();
      *this = Iterator(*next_);
    }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }

   private:
    Node* at_;
    Node* next_;
  };

  Iterator begin() const { return Iterator(front()); }
  Iterator end() const { return Iterator(end_); }
  bool empty() const { return &front() == &end_; }
  // An OpNop if there is none.
  Node& front() const { return end_.next(); }
  Node& back() const { return end_.previous(); }
  // What to insert before, in order to append.
  Node& past_end() const { return end_; }

  void Append(Node& node) { node.MoveBefore(end_); }
  // Leaves `other` empty.
  void Append(Code& other) {
    for (Node& node : other) Append(node);
  }

 private:
  mutable Node end_;
};

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_CODE_H_
