// Prints a module. Only what its entry points reach is printed, and what is marked as used already.
#ifndef SPV2WGSL_WGSL_WRITER_H_
#define SPV2WGSL_WGSL_WRITER_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wgsl/ast.h"
#include "wgsl/expression_writer.h"

namespace spv2wgsl::wgsl {

class Writer {
 public:
  Writer(Module& module, size_t max_bytes) : module_(module), out_(max_bytes), expressions_(out_) {}

  // Returns nothing if the text would be longer than `max_bytes`.
  std::optional<std::string> Write();

 private:
  void WriteDirectives();
  void WriteStruct(const Type& type);
  void WriteGlobal(const Symbol& symbol);
  void WriteFunction(Function& function);
  void WriteIo(const IoAttributes* io);
  void WriteBlock(const Block& block, const Block* continuing = nullptr);
  void WriteStatement(const Stmt& stmt);
  void WriteSimpleStatement(const Stmt& stmt);
  void WriteAssignment(const Stmt& stmt);
  void WriteFor(const Stmt& stmt);
  void NewLine();
  void Declare(Symbol& local);
  void CloseScope(size_t size);

  Module& module_;
  Output out_;
  ExpressionWriter expressions_;
  size_t indent_ = 0;
  uint32_t temporaries_ = 0;
  std::vector<std::string_view> in_scope_;
};

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_WRITER_H_
