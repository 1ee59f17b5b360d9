// Function calls.
//
// WGSL restricts what a pointer parameter may point to and forbids two that overlap, and a texture
// parameter has one exact type. So a function is emitted once for each way that it is called:
//
//   a function variable that is only read     is passed by value
//   any other function variable               is passed as one pointer, however often it is named
//   a texture or sampler                      is passed, with its WGSL type in the key
//   a variable at module scope                is not passed: the callee names it
//
// Run-time indices in a pointer's path are passed as values.
#include <algorithm>

#include "emit/descriptors.h"
#include "emit/instructions.h"
#include "emit/place.h"

namespace spv2wgsl::emit {
namespace {

using interface::Descriptor;

constexpr uint64_t kMaxCopiedBytes = 256;
constexpr size_t kMaxParameters = 255;  // WGSL "Limits".

// Works out how one call passes its arguments. With a `callee`, it declares the parameters too.
class Passing {
 public:
  Passing(Body& body, const Instruction& call, uint32_t source, wgsl::Function* callee)
      : body_(body),
        call_(call),
        parameters_(body.module.functions()[source].parameters),
        callee_(callee) {
    key = {source, body.view};
    for (uint32_t i = 0; i < parameters_.size(); ++i) values.push_back(PassArgument(i));
    for (const Id input : body.context.usage.OfFunction(source).passed_inputs) {
      inputs.push_back(
          Pass(Load(body, Locate(body, body.PointerOf(input))), body.module.Name(input)));
    }
  }

  std::vector<uintptr_t> key;
  ExprList arguments;
  std::vector<Value> values;  // What the callee sees.
  std::vector<const Expr*> inputs;

 private:
  const Expr* Pass(const Expr* argument, std::string_view name) {
    if (argument == nullptr) {
      key.push_back(0);
      return nullptr;
    }
    key.push_back(reinterpret_cast<uintptr_t>(argument->type));
    arguments.push_back(argument);
    if (callee_ == nullptr) return argument;
    return body_.builder.Local(*callee_, wgsl::SymbolKind::kParameter, name, argument->type)
        ->reference;
  }

  std::string_view Suffixed(std::string_view name, std::string_view suffix) {
    return callee_ != nullptr && !name.empty() ? body_.builder.arena().Copy(Cat(name, suffix))
                                               : name;
  }

  Value PassArgument(uint32_t i) {
    const Instruction& parameter = parameters_[i];
    const Id argument = call_[i + 1];
    if (!interface::IsOpaque(body_.module, parameter.type))
      return {Pass(body_.Get(argument), body_.module.Name(parameter.id))};
    const Pointer& pointer = body_.PointerOf(argument);
    const Pointer* sampler = body_.ValueOf(argument).sampler;
    const bool apart = sampler != nullptr && sampler->resource != pointer.resource;
    key.push_back(apart ? 1 : 0);
    const Pointer* passed = PassPointer(pointer, parameter, !apart);
    return {nullptr, passed, apart ? PassPointer(*sampler, parameter, true) : passed};
  }

  const Pointer* PassPointer(const Pointer& pointer, const Instruction& parameter,
                             bool with_sampler) {
    Arena& arena = body_.builder.arena();
    const std::string_view name = body_.module.Name(parameter.id);
    const interface::Uses use = body_.context.usage.Of(parameter.id);
    if (pointer.resource != nullptr && pointer.resource->kind != interface::BindingKind::kBuffer) {
      if (const DescriptorChoice choice = ChooseDescriptor(body_, pointer);
          choice.descriptor != nullptr && choice.open.index == nullptr) {
        return PassDescriptor(*pointer.resource, *choice.descriptor, name, with_sampler ? use : 0);
      }
    }
    Pointer seen = pointer;
    key.insert(key.end(), {pointer.variable, pointer.type, pointer.indices.size()});
    if (pointer.local != nullptr) {
      const Id type = body_.module[parameter.type][1];
      if (MayCopy(pointer, use, body_.TypeOf(type))) {
        return arena.New<Pointer>(type, 0U, Pass(Load(body_, Locate(body_, pointer)), name));
      }
      seen.local = PassAddress(pointer.local, name);
    }
    const auto indices = arena.Copy(pointer.indices);
    for (const Expr*& index : indices) {
      const bool is_literal = index->Is(wgsl::ExprKind::kLiteral);
      key.insert(key.end(), {is_literal ? 1U : 0U, is_literal ? index->bits : 0});
      if (!is_literal) index = Pass(index, Suffixed(name, "_index"));
    }
    seen.indices = indices;
    return arena.New<Pointer>(seen);
  }

  const Pointer* PassDescriptor(const interface::Resource& resource, const Descriptor& given,
                                std::string_view name, interface::Uses use) {
    Arena& arena = body_.builder.arena();
    key.insert(key.end(), {resource.type, reinterpret_cast<uintptr_t>(resource.options)});
    auto* descriptor = arena.New<Descriptor>();
    descriptor->main = Pass(given.main, name);
    if (given.main != nullptr) name = Suffixed(name, "_sampler");
    descriptor->sampler = Pass((use & interface::kSampled) != 0 ? given.sampler : nullptr, name);
    descriptor->comparison_sampler =
        Pass((use & interface::kCompared) != 0 ? given.comparison_sampler : nullptr, name);
    auto* seen = arena.New<interface::Resource>(resource);
    seen->descriptors = {descriptor, 1};
    return arena.New<Pointer>(resource.type, 0U, nullptr, seen);
  }

  bool MayCopy(const Pointer& pointer, interface::Uses use, const Type* type) {
    if ((use & interface::kWritten) != 0) return false;
    if (pointer.local->Is(wgsl::ExprKind::kSymbol) && !pointer.local->symbol->IsLocal())
      return true;  // A copy already.
    for (uint32_t i = 0; i < parameters_.size(); ++i) {
      const Pointer* other = body_.ValueOf(call_[i + 1]).pointer;
      if (other != nullptr && other->local != nullptr && wgsl::Same(other->local, pointer.local) &&
          body_.context.usage.Has(parameters_[i].id, interface::kWritten)) {
        return false;
      }
    }
    return type->size <= kMaxCopiedBytes;
  }

  const Expr* PassAddress(const Expr* variable, std::string_view name) {
    const auto earlier = std::find_if(addresses_.begin(), addresses_.end(), [&](const auto& each) {
      return wgsl::Same(each.first, variable);
    });
    key.push_back(static_cast<uintptr_t>(earlier - addresses_.begin()));
    if (earlier != addresses_.end()) return earlier->second;
    const Expr* seen = body_.builder.Dereference(Pass(body_.builder.AddressOf(variable), name));
    return addresses_.emplace_back(variable, seen).second;
  }

  Body& body_;
  const Instruction& call_;
  std::span<const Instruction> parameters_;
  wgsl::Function* callee_;
  absl::InlinedVector<std::pair<const Expr*, const Expr*>, 4> addresses_;
};

Instance& Instantiate(Body& body, const Instruction& call, uint32_t source) {
  const Instruction& definition = body.module[call[0]];
  // glslang appends the parameter types to a name.
  const std::string_view name = body.module.Name(definition.id);
  const bool has_result = body.module[definition.type].op != spv::Op::OpTypeVoid;
  wgsl::Function& function = body.builder.NewFunction(
      name.substr(0, name.find('(')), has_result ? body.TypeOf(definition.type) : nullptr);
  Passing passing(body, call, source, &function);
  return body.context.instances.emplace_back(
      Instance{source, body.view, &function, std::move(passing.values), std::move(passing.inputs)});
}

}  // namespace

void EmitCall(Body& body, const Instruction& inst) {
  if (body.module[inst[0]].op != spv::Op::OpFunction)
    return body.env.Invalid("a callee is not a function");
  const uint32_t source = body.module.IndexOf(inst[0]);
  Passing passing(body, inst, source, nullptr);
  if (passing.arguments.size() > kMaxParameters) {
    return body.env.Unsupported("a function with more than 255 parameters", "pass a structure");
  }
  Instance*& instance = body.context.instance_by_key[std::move(passing.key)];
  if (instance == nullptr) instance = &Instantiate(body, inst, source);

  const interface::FunctionUsage& usage = body.context.usage.OfFunction(source);
  const Expr* call = body.builder.Call(instance->function->symbol, passing.arguments, usage.traits);
  if (call->type != nullptr) {
    body.Define(inst, call);
  } else {
    body.Add(wgsl::StmtKind::kEvaluate, call);
  }
  if ((usage.behavior & interface::kKills) != 0) body.ReturnIfKilled();
}

}  // namespace spv2wgsl::emit
