#include "wgsl/writer.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace spv2wgsl::wgsl {
namespace {

using Suffix = ExpressionWriter::Suffix;

constexpr size_t kLineWidth = 100;

std::string_view DeclarationKeyword(SymbolKind kind) {
  constexpr std::string_view kKeywords[] = {
      "var<private>", "var<workgroup>", "var<storage, read_write>",
      "var<storage>", "var<uniform>",   "var<immediate>",
      "var",          "const",          "override"};
  return kKeywords[static_cast<size_t>(kind) - static_cast<size_t>(SymbolKind::kPrivate)];
}

// Declarations of one rank are printed together: constants, resources, then other variables.
int RankOf(const Symbol& symbol) {
  if (symbol.IsResource()) return 1;
  return symbol.IsReadOnlyGlobal() ? 0 : 2;
}

bool IsOne(const Expr* expr) {
  return expr->Is(ExprKind::kLiteral) && expr->type->IsInteger() && expr->bits == 1;
}

}  // namespace

std::optional<std::string> Writer::Write() {
  // Users come before what they use, so that use is known by then; the pieces are reordered after.
  enum Section { kDirectives, kStructs, kGlobals, kHelpers = kGlobals + 3, kFunctions };
  struct Piece {
    int section;
    size_t begin;
    size_t end;
    uint64_t key;
  };
  std::vector<Piece> pieces;
  pieces.reserve(module_.order.size() + module_.globals.size() + 8);
  const auto write = [&](int section, uint64_t key, const auto& body) {
    const size_t begin = out_.size();
    body();
    if (out_.size() != begin) pieces.push_back({section, begin, out_.size(), key});
  };

  for (size_t i = module_.order.size(); i-- > 0;) {
    Function& function = *module_.order[i];
    if (function.stage != Stage::kNone || function.symbol->used) {
      write(kFunctions, i, [&] { WriteFunction(function); });
    }
  }
  for (size_t i = module_.globals.size(); i-- > 0;) {
    const Symbol& symbol = *module_.globals[i];
    const int rank = RankOf(symbol);
    const uint64_t key = rank == 1 ? uint64_t{symbol.group} << 32 | symbol.binding : i;
    if (symbol.used) write(kGlobals + rank, key, [&] { WriteGlobal(symbol); });
  }
  for (size_t i = module_.helpers.size(); i-- > 0;) {
    const Helper& helper = module_.helpers[i];
    if (!helper.symbol->used) continue;
    for (Symbol* callee : helper.callees) callee->used = true;
    write(kHelpers, i, [&] { out_ << helper.text; });
  }
  for (const Type* type : module_.types.structs()) {
    if (expressions_.Wrote(*type)) write(kStructs, pieces.size(), [&] { WriteStruct(*type); });
  }
  write(kDirectives, 0, [&] { WriteDirectives(); });

  std::sort(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
    return std::tie(a.section, a.key, b.begin) < std::tie(b.section, b.key, a.begin);
  });
  if (out_.overflowed()) return std::nullopt;
  std::string text;
  text.reserve(out_.size() + pieces.size());
  int section = -1;
  for (const Piece& piece : pieces) {
    const bool one_line = piece.section >= kGlobals && piece.section < kHelpers;
    if (section >= 0 && (piece.section != section || !one_line)) text += '\n';
    section = piece.section;
    text += out_.Range(piece.begin, piece.end);
  }
  return text;
}

void Writer::WriteDirectives() {
  const int extensions = module_.extensions | (expressions_.wrote_f16() ? target::kF16 : 0);
  for (const target::ExtensionInfo& info : target::kExtensions) {
    if ((extensions & info.extension) != 0) out_ << "enable " << info.name << ";\n";
  }
  if (module_.uses_derivatives) out_ << "diagnostic(off, derivative_uniformity);\n";
  if ((extensions & target::kSubgroups) != 0) out_ << "diagnostic(off, subgroup_uniformity);\n";
}

void Writer::WriteIo(const IoAttributes* io) {
  if (io == nullptr) return;
  if (io->builtin == nullptr) {
    out_ << "@location(" << io->location << ") ";
  } else {
    out_ << "@builtin(" << io->builtin->name << ") ";
  }
  if (io->blend_src >= 0) out_ << "@blend_src(" << static_cast<uint64_t>(io->blend_src) << ") ";
  if (!io->interpolation.text.empty()) out_ << "@interpolate(" << io->interpolation.text << ") ";
  if (io->invariant) out_ << "@invariant ";
}

void Writer::WriteStruct(const Type& type) {
  out_ << "struct " << type.name << " {\n";
  for (const Member& member : type.members) {
    out_ << "  ";
    WriteIo(member.io);
    if (member.size != 0) out_ << "@size(" << member.size << ") ";
    out_ << member.name << ": " << member.type->name << ",\n";
  }
  out_ << "}\n";
}

void Writer::WriteGlobal(const Symbol& symbol) {
  if (symbol.binding != Symbol::kNoId) {
    if (symbol.kind == SymbolKind::kOverride) {
      out_ << "@id(" << symbol.binding << ") ";
    } else {
      out_ << "@group(" << symbol.group << ") @binding(" << symbol.binding << ") ";
    }
  }
  if (symbol.length != nullptr) symbol.length->used = true;
  out_ << DeclarationKeyword(symbol.kind) << " " << symbol.name;
  if (symbol.definition == nullptr || symbol.type->IsScalar()) {
    out_ << ": ";
    expressions_.Write(symbol.type);
  }
  if (symbol.definition != nullptr) {
    out_ << " = ";
    expressions_.Write(symbol.definition, Suffix::kNever);
  }
  out_ << ";\n";
}

void Writer::Declare(Symbol& local) {
  local.name = target::Sanitize(module_.arena, local.name, "");
  if (local.name.empty()) {
    do {
      local.name = module_.arena.Copy(Cat("t", ++temporaries_));
    } while (!module_.namer.TryClaim(local.name));
  } else {
    local.name = module_.namer.Claim(local.name);
  }
  in_scope_.push_back(local.name);
}

void Writer::CloseScope(size_t size) {
  for (; in_scope_.size() > size; in_scope_.pop_back()) module_.namer.Release(in_scope_.back());
}

void Writer::WriteFunction(Function& function) {
  constexpr std::string_view kStages[] = {"", "@vertex\n", "@fragment\n", "@compute "};
  out_ << kStages[static_cast<size_t>(function.stage)];
  if (function.stage == Stage::kCompute) {
    size_t count = 3;
    while (count > 1 && IsOne(function.workgroup_size[count - 1])) --count;
    for (size_t i = 0; i < count; ++i) {
      out_ << (i == 0 ? "@workgroup_size(" : ", ");
      expressions_.Write(function.workgroup_size[i], Suffix::kNever);
    }
    out_ << ")\n";
  }

  temporaries_ = 0;
  size_t width = function.symbol->name.size() + 24;
  for (Symbol* parameter : function.parameters) {
    Declare(*parameter);
    width += parameter->name.size() + parameter->type->name.size() + (parameter->io ? 20 : 4);
  }
  const bool one_per_line = width > kLineWidth && function.parameters.size() > 1;
  out_ << "fn " << function.symbol->name << "(";
  for (const Symbol* parameter : function.parameters) {
    if (one_per_line) out_ << "\n  ";
    WriteIo(parameter->io);
    out_ << parameter->name << ": ";
    expressions_.Write(parameter->type);
    if (parameter != function.parameters.back()) out_ << (one_per_line ? "," : ", ");
  }
  out_ << (one_per_line ? "\n) " : ") ");
  if (function.symbol->type != nullptr) {
    out_ << "-> ";
    WriteIo(function.result_io);
    expressions_.Write(function.symbol->type);
    out_ << " ";
  }
  WriteBlock(function.body);
  out_ << "\n";
  CloseScope(0);
}

void Writer::NewLine() {
  // Indentation stops growing where it could no longer be read.
  constexpr std::string_view kLine =
      "\n                                                                                ";
  out_ << kLine.substr(0, 1 + 2 * indent_);
}

void Writer::WriteBlock(const Block& block, const Block* continuing) {
  const bool continues = continuing != nullptr && !continuing->empty();
  if (block.empty() && !continues) {
    out_ << "{}";
    return;
  }
  const size_t scope = in_scope_.size();
  out_ << "{";
  ++indent_;
  for (const Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
    NewLine();
    WriteStatement(*stmt);
  }
  if (continues) {
    NewLine();
    out_ << "continuing ";
    WriteBlock(*continuing);
  }
  --indent_;
  NewLine();
  out_ << "}";
  CloseScope(scope);
}

void Writer::WriteAssignment(const Stmt& stmt) {
  expressions_.Write(stmt.target);
  const Expr* value = stmt.value;
  if (value->Is(ExprKind::kBinary) && !IsComparison(value->op) && !IsLogical(value->op) &&
      !value->Has(kEffects) && Same(value->args[0], stmt.target)) {
    const bool steps = value->op == Op::kAdd || value->op == Op::kSubtract;
    // `*p++` would apply to the pointer in C, so it is avoided.
    if (steps && value->type->IsScalar() && IsOne(value->args[1]) &&
        !stmt.target->Is(ExprKind::kDereference)) {
      out_ << Spelling(value->op) << Spelling(value->op);
      return;
    }
    out_ << " " << Spelling(value->op) << "= ";
    value = value->args[1];
  } else {
    out_ << " = ";
  }
  expressions_.Write(value);
}

void Writer::WriteSimpleStatement(const Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::kAssign:
      return WriteAssignment(stmt);
    case StmtKind::kLet:
    case StmtKind::kVar:
      Declare(*stmt.target->symbol);
      out_ << (stmt.Is(StmtKind::kLet) ? "let " : "var ") << stmt.target->symbol->name;
      out_ << (stmt.value != nullptr ? " = " : ": ");
      if (stmt.value == nullptr) expressions_.Write(stmt.target->type);
      break;
    case StmtKind::kEvaluate:
      if (!stmt.value->Is(ExprKind::kCall) && stmt.value->type != nullptr &&
          !stmt.value->Calls(fn::kReadsAtomic) && !stmt.value->Calls(fn::kWritesAtomic)) {
        out_ << "_ = ";
      }
      break;
    case StmtKind::kReturn:
      out_ << (stmt.value != nullptr ? "return " : "return");
      break;
    case StmtKind::kBreakIf:
      out_ << "break if ";
      break;
    case StmtKind::kBreak:
      out_ << "break";
      break;
    case StmtKind::kContinue:
      out_ << "continue";
      break;
    default:
      out_ << "discard";
      break;
  }
  if (stmt.value != nullptr) expressions_.Write(stmt.value);
}

void Writer::WriteFor(const Stmt& stmt) {
  const size_t scope = in_scope_.size();
  if (stmt.other.empty()) {
    out_ << "while ";
    expressions_.Write(stmt.value);
    out_ << " ";
  } else {
    out_ << "for (";
    if (stmt.init != nullptr) WriteSimpleStatement(*stmt.init);
    out_ << "; ";
    expressions_.Write(stmt.value);
    out_ << "; ";
    WriteSimpleStatement(*stmt.other.first);
    out_ << ") ";
  }
  WriteBlock(stmt.body);
  CloseScope(scope);
}

void Writer::WriteStatement(const Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::kIf:
    case StmtKind::kSwitch:
      out_ << (stmt.Is(StmtKind::kIf) ? "if " : "switch ");
      expressions_.Write(stmt.value);
      out_ << " ";
      WriteBlock(stmt.body);
      if (stmt.other.empty()) return;
      out_ << " else ";
      if (stmt.other.first == stmt.other.last && stmt.other.first->Is(StmtKind::kIf)) {
        return WriteStatement(*stmt.other.first);
      }
      return WriteBlock(stmt.other);
    case StmtKind::kCase:
      for (size_t i = 0; i < stmt.selectors.size(); ++i) {
        if (i != 0) out_ << ", ";
        if (i == 0 && (stmt.selectors.size() > 1 || stmt.selectors[0] != nullptr)) out_ << "case ";
        if (stmt.selectors[i] == nullptr) {
          out_ << "default";
        } else {
          expressions_.Write(stmt.selectors[i]);
        }
      }
      out_ << ": ";
      return WriteBlock(stmt.body);
    case StmtKind::kLoop:
      out_ << "loop ";
      return WriteBlock(stmt.body, &stmt.other);
    case StmtKind::kFor:
      return WriteFor(stmt);
    default:
      WriteSimpleStatement(stmt);
      out_ << ";";
  }
}

}  // namespace spv2wgsl::wgsl
