#include "interface/reflection.h"

#include <algorithm>
#include <bit>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "interface/texture_shape.h"
#include "nlohmann/json.hpp"

namespace spv2wgsl::interface {
namespace {

using Json = nlohmann::ordered_json;
using spv::Op;
using wgsl::SymbolKind;

constexpr int kVersion = 1;
constexpr size_t kMaxMembers = size_t{1} << 18;  // Nested structures can multiply without bound.

struct RoleRow {
  std::string_view name;
  std::string_view host;
};

constexpr RoleRow kRoles[] = {
    {"declared", ""},
    {"split-sampler", "the sampler of the original descriptor"},
    {"array-element", "this element of the original array of descriptors"},
    {"comparison-sampler", "a comparison sampler that is otherwise like the original"},
    {"alias", "the original descriptor again, seen as this type"},
    {"push-constants", "the push constants, at their own offsets"},
    {"draw-parameters", "four u32: the draw's base vertex, first instance, index and view"},
    {"input-attachment", "the input attachment, as a texture the size of the framebuffer"},
    {"texel-buffer", "the buffer's texels, row after row in a 2D texture of any width"},
};
constexpr RoleRow kKernelRoles[] = {
    {"kernel-memory", "all global and constant memory; pointers are byte offsets into it"},
    {"kernel-arguments", "the kernel's arguments, laid out as an OpenCL C struct"},
};

// What the code of an entry point names.
class Reach {
 public:
  explicit Reach(const wgsl::Function& entry) : pending_{&entry.body} {
    while (!pending_.empty()) {
      const wgsl::Block* block = pending_.back();
      pending_.pop_back();
      for (const wgsl::Stmt* stmt = block->first; stmt != nullptr; stmt = stmt->next) Visit(*stmt);
    }
  }

  absl::flat_hash_set<const wgsl::Symbol*> symbols;
  absl::flat_hash_set<std::string_view> builtins;

 private:
  void Visit(const wgsl::Stmt& stmt) {
    if (stmt.init != nullptr) Visit(*stmt.init);
    Visit(stmt.target);
    Visit(stmt.value);
    pending_.insert(pending_.end(), {&stmt.body, &stmt.other});
  }

  void Visit(const wgsl::Expr* expr) {
    if (expr == nullptr || expr->IsConstant()) return;
    if (expr->Is(wgsl::ExprKind::kBuiltin)) builtins.insert(expr->name);
    if ((expr->Is(wgsl::ExprKind::kSymbol) || expr->Is(wgsl::ExprKind::kCall)) &&
        symbols.insert(expr->symbol).second && expr->symbol->function != nullptr) {
      pending_.push_back(&expr->symbol->function->body);
    }
    for (const wgsl::Expr* arg : expr->args) Visit(arg);
  }

  std::vector<const wgsl::Block*> pending_;
};

class Reflector {
 public:
  Reflector(const Environment& env, TypeTable& types, bool from_kernel)
      : env_(env), module_(env.module), types_(types), from_kernel_(from_kernel) {}

  Json Run(const Resources& resources, std::span<const EntryRecord> entries,
           std::span<const OverrideRecord> overrides) {
    std::vector<const Binding*> bindings;
    for (const Binding& binding : resources.bindings()) {
      if (binding.symbol->used) bindings.push_back(&binding);
    }
    std::stable_sort(bindings.begin(), bindings.end(), [](const Binding* a, const Binding* b) {
      return std::tie(a->symbol->group, a->symbol->binding) <
             std::tie(b->symbol->group, b->symbol->binding);
    });

    Json json = {
        {"version", kVersion}, {"entryPoints", Json::array()}, {"resources", Json::array()}};
    std::vector<uint32_t> visibility(bindings.size());
    uint32_t all_stages = 0;
    for (const EntryRecord& entry : entries) {
      const Reach reach(*entry.function);
      const uint32_t stage_bit = 1U << (static_cast<uint32_t>(entry.function->stage) - 1);
      all_stages |= stage_bit;
      Json& described = json["entryPoints"].emplace_back(Entry(entry));
      for (size_t i = 0; i < bindings.size(); ++i) {
        if (!reach.symbols.contains(bindings[i]->symbol)) continue;
        described["resources"].push_back(i);
        visibility[i] |= stage_bit;
      }
      NoteBuiltins(reach);
    }
    for (size_t i = 0; i < bindings.size(); ++i) {
      json["resources"].push_back(
          Describe(*bindings[i], visibility[i] != 0 ? visibility[i] : all_stages));
    }
    if (const Binding* immediate = resources.immediate();
        immediate != nullptr && immediate->symbol->used) {
      json["immediate"] = {{"name", immediate->symbol->name}};
      AddContents(json["immediate"], *immediate);
      language_features_.insert("immediate_address_space");
    }
    json["overrides"] = Json::array();
    for (const OverrideRecord& record : overrides) json["overrides"].push_back(Override(record));
    NoteExtensions();
    json["requiredFeatures"] = features_;
    json["requiredLanguageFeatures"] = language_features_;
    json["warnings"] = Json::array();
    for (const Diagnostic& warning : env_.diagnostics.all()) {
      json["warnings"].push_back({{"code", warning.code}, {"message", warning.message}});
    }
    return json;
  }

 private:
  void NoteBuiltins(const Reach& reach) {
    for (const std::string_view name :
         {"dot4I8Packed", "dot4U8Packed", "unpack4xI8", "unpack4xU8"}) {
      if (reach.builtins.contains(name))
        language_features_.insert("packed_4x8_integer_dot_product");
    }
  }

  void NoteExtensions() {
    constexpr std::pair<wgsl::Extension, std::string_view> kFeatures[] = {
        {wgsl::kF16, "shader-f16"},
        {wgsl::kSubgroups, "subgroups"},
        {wgsl::kClipDistances, "clip-distances"},
        {wgsl::kDualSourceBlending, "dual-source-blending"},
        {wgsl::kPrimitiveIndex, "primitive-index"}};
    for (const auto& [extension, feature] : kFeatures) {
      if ((env_.builder.module().extensions & extension) != 0) features_.insert(feature);
    }
  }

  Json Ports(std::span<const Port> ports) {
    Json list = Json::array();
    for (const Port& port : ports) {
      Json& json = list.emplace_back(
          Json{{"name", port.parameter != nullptr ? port.parameter->name : port.name},
               {"type", port.type->name}});
      if (port.io.builtin.empty()) {
        json["location"] = port.io.location;
      } else {
        json["builtin"] = port.io.builtin;
      }
      if (!port.io.interpolation.empty()) json["interpolation"] = port.io.interpolation;
      if (port.io.blend_src >= 0) json["blendSrc"] = port.io.blend_src;
      if (port.io.builtin == "subgroup_id" || port.io.builtin == "num_subgroups") {
        language_features_.insert("subgroup_id");
      }
    }
    return list;
  }

  Json Entry(const EntryRecord& entry) {
    constexpr std::string_view kStages[] = {"", "vertex", "fragment", "compute"};
    const wgsl::Function& function = *entry.function;
    Json json = {{"name", function.symbol->name},
                 {"originalName", entry.original_name},
                 {"stage", kStages[static_cast<size_t>(function.stage)]}};
    for (size_t i = 0; i < 3 && function.stage == wgsl::Stage::kCompute; ++i) {
      Json& size = json["workgroupSize"].emplace_back(Json{{"value", entry.workgroup_size[i]}});
      wgsl::ForEachSymbol(function.workgroup_size[i],
                          [&](const wgsl::Symbol* symbol) { size["override"] = symbol->name; });
    }
    json["inputs"] = Ports(entry.inputs);
    json["outputs"] = Ports(entry.outputs);
    json["resources"] = Json::array();
    return json;
  }

  Json Override(const OverrideRecord& record) const {
    const wgsl::Symbol& symbol = *record.symbol;
    Json json = {{"name", symbol.name}, {"originalName", module_.Name(record.constant)}};
    json["id"] = module_.Decoration(record.constant, spv::Decoration::SpecId).value_or(0);
    json["type"] = symbol.type->name;
    const uint32_t bits = symbol.definition->bits;
    if (symbol.type->IsFloat()) {
      json["default"] = std::bit_cast<float>(bits);
    } else if (symbol.type->IsInteger()) {
      json["default"] = symbol.type->Is(wgsl::TypeKind::kI32) ? int64_t{static_cast<int32_t>(bits)}
                                                              : int64_t{bits};
    } else {
      json["default"] = bits != 0;
    }
    return json;
  }

  std::string TypeName(Id id) {
    const load::Instruction& type = module_[id];
    if (type.op == Op::OpTypeStruct)
      return std::string(module_.Name(id).empty() ? "struct" : module_.Name(id));
    if (type.op == Op::OpTypeArray)
      return Cat("array<", TypeName(type[0]), ", ", types_.PartCount(id), ">");
    if (type.op == Op::OpTypeRuntimeArray) return Cat("array<", TypeName(type[0]), ">");
    const Numeric numeric = NumericOf(module_, id);
    const char* letter = numeric.is_signed ? "i" : "u";
    if (numeric.IsFloat()) letter = "f";
    const std::string scalar = Cat(letter, numeric.bits);
    if (numeric.count == 1) return scalar;
    const std::string shape = type.op == Op::OpTypeMatrix ? Cat("mat", type[1], "x", numeric.count)
                                                          : Cat("vec", numeric.count);
    if (numeric.bits == 32) return Cat(shape, letter);
    return scalar == "f16" ? Cat(shape, "h") : Cat(shape, "<", scalar, ">");
  }

  Json Members(Id type) {
    Json list = Json::array();
    for (uint32_t i = 0; i < module_[type].size; ++i) {
      if (++members_ > kMaxMembers) {
        env_.ReportOutputLimit();
        break;
      }
      const Id member = module_[type][i];
      const MatrixLayout matrix = MatrixLayoutOf(module_, type, i);
      const std::string_view name = module_.MemberName(type, i);
      Json json = {{"name", name.empty() ? Cat("m", i) : std::string(name)},
                   {"offset", module_.Decoration(type, spv::Decoration::Offset, i).value_or(0)},
                   {"size", types_.ExplicitSize(member, matrix)},
                   {"type", TypeName(member)}};
      if (const auto stride = module_.Decoration(member, spv::Decoration::ArrayStride))
        json["arrayStride"] = *stride;
      if (matrix.stride != 0) json["matrixStride"] = matrix.stride;
      if (matrix.row_major) json["rowMajor"] = true;
      if (const Id inner = InnermostElement(module_, member);
          module_[inner].op == Op::OpTypeStruct) {
        json["members"] = Members(inner);
      }
      list.push_back(std::move(json));
    }
    return list;
  }

  void AddContents(Json& json, const Binding& binding) {
    if (binding.resource != nullptr) {
      json["size"] = types_.ExplicitSize(binding.resource->type);
      json["members"] = Members(binding.resource->type);
      return;
    }
    json["size"] = binding.symbol->type->size;
    for (const wgsl::Member& member : binding.symbol->type->members) {
      json["members"].push_back({{"name", member.name},
                                 {"offset", member.offset},
                                 {"size", member.type->size},
                                 {"type", member.type->name}});
    }
  }

  void AddTextureLayout(Json& layout, const Resource& resource) {
    const wgsl::TextureShape& shape = resource.shape;
    const std::string_view dimension = wgsl::ViewDimensionName(shape.dimension);
    if (!shape.format.empty()) {
      constexpr std::string_view kAccess[] = {"read-only", "write-only", "read-write"};
      layout["storageTexture"] = {{"access", kAccess[static_cast<size_t>(shape.access)]},
                                  {"format", shape.format},
                                  {"viewDimension", dimension}};
      if (const std::string_view feature = RequiredFeature(shape); !feature.empty())
        features_.insert(feature);
      if (shape.access != wgsl::Access::kWrite)
        language_features_.insert("readonly_and_readwrite_storage_textures");
      return;
    }
    const bool filtered =
        !shape.multisampled && ((resource.use & kSampled) != 0 || resource.use == 0);
    std::string_view type = filtered ? "float" : "unfilterable-float";
    if (shape.sampled->IsInteger())
      type = shape.sampled->Is(wgsl::TypeKind::kI32) ? "sint" : "uint";
    layout["texture"] = {{"sampleType", shape.depth ? "depth" : type},
                         {"viewDimension", dimension},
                         {"multisampled", shape.multisampled}};
  }

  Json Describe(const Binding& binding, uint32_t visibility) {
    const wgsl::Symbol& symbol = *binding.symbol;
    Json json = {
        {"name", symbol.name},
        {"originalName", binding.variable != 0 ? SourceName(module_, binding.variable) : ""},
        {"group", symbol.group},
        {"binding", symbol.binding}};
    if (binding.role != Role::kPushConstants && binding.role != Role::kDrawParameters) {
      json["original"] = {{"set", binding.original.group}, {"binding", binding.original.binding}};
      if (IsArray(module_[PointeeOf(module_, binding.variable)]))
        json["original"]["element"] = binding.element;
    }
    const RoleRow& role = from_kernel_ ? kKernelRoles[binding.original.binding == 0 ? 0 : 1]
                                       : kRoles[static_cast<size_t>(binding.role)];
    json["role"] = role.name;
    if (!role.host.empty()) json["host"] = role.host;
    json["type"] = symbol.type->name;

    // WebGPU lets no vertex shader see what can be written.
    const bool writable = binding.resource != nullptr && (binding.resource->use & kWritten) != 0;
    Json layout = {{"binding", symbol.binding},
                   {"visibility", writable ? visibility & ~1U : visibility}};
    if (binding.kind == BindingKind::kBuffer) {
      AddContents(json, binding);
      std::string_view type = symbol.kind == SymbolKind::kStorage ? "storage" : "read-only-storage";
      if (symbol.kind == SymbolKind::kUniform) type = "uniform";
      layout["buffer"] = {{"type", type}, {"minBindingSize", symbol.type->size}};
    } else if (binding.kind == BindingKind::kSampler) {
      const std::string_view plain =
          (binding.resource->use & kUnfiltered) != 0 ? "non-filtering" : "filtering";
      layout["sampler"] = {{"type", symbol.type->name == "sampler" ? plain : "comparison"}};
    } else {
      AddTextureLayout(layout, *binding.resource);
    }
    json["layout"] = std::move(layout);
    return json;
  }

  const Environment& env_;
  const load::Module& module_;
  TypeTable& types_;
  bool from_kernel_;
  std::set<std::string_view> features_;
  std::set<std::string_view> language_features_;
  size_t members_ = 0;
};

}  // namespace

std::string Reflect(const Environment& env, const Usage& /*usage*/,
                    const Specialization& /*specialization*/, TypeTable& types,
                    const Resources& resources, std::span<const EntryRecord> entries,
                    std::span<const OverrideRecord> overrides, bool from_kernel) {
  return Reflector(env, types, from_kernel)
             .Run(resources, entries, overrides)
             .dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) +
         "\n";
}

}  // namespace spv2wgsl::interface
