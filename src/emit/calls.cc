// Function calls.
//
// WGSL restricts what a pointer parameter may point to and forbids two that overlap, and a texture
// parameter has one exact type. So a function is emitted once for each way that it is called:
//
//   a function variable that is only read     is passed by value
//   any other function variable               is passed as one pointer, however often it is named
//   a texture or sampler                      is passed, with its WGSL type in the shape
//   a variable at module scope                is not passed: the callee names it
//
// Run-time indices in a pointer's path are passed as values.
#include <algorithm>

#include "emit/descriptors.h"
#include "emit/instructions.h"
#include "emit/place.h"
#include "target/limits.h"

namespace spv2wgsl::emit {
namespace {

constexpr uint64_t kMaxCopiedBytes = 256;

// Works out how one call passes its arguments. With a `callee`, it declares the parameters too.
class Passing {
 public:
  Passing(Body& body, const Instruction& call, uint32_t source, wgsl::Function* callee)
      : body_(body),
        given_(As<spirv::FunctionCall>(call).arguments),
        parameters_(body.module.functions()[source].parameters),
        callee_(callee) {
    shape.function = source;
    shape.view = body.view;
    for (uint32_t i = 0; i < parameters_.size(); ++i) values.push_back(PassArgument(i));
    for (const Id input : body.context.usage.OfFunction(source).passed_inputs) {
      inputs.push_back(
          Pass(Load(body, Locate(body, body.PointerOf(input))), body.module.Name(input)));
    }
  }

  CallShape shape;
  ExprList arguments;
  std::vector<Value> values;  // What the callee sees.
  std::vector<const Expr*> inputs;

 private:
  const Expr* Pass(const Expr* argument, std::string_view name) {
    shape.parameters.push_back(argument != nullptr ? argument->type : nullptr);
    if (argument == nullptr) return nullptr;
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
    const Id argument = given_[i];
    if (!spirv::IsOpaque(body_.module, parameter.type))
      return {Pass(body_.Get(argument), body_.module.Name(parameter.id))};
    const Pointer& pointer = body_.PointerOf(argument);
    const Pointer* sampler = body_.ValueOf(argument).sampler;
    const bool apart = sampler != nullptr && sampler->resource != pointer.resource;
    const Pointer* passed = PassPointer(pointer, parameter, !apart);
    return {nullptr, passed, apart ? PassPointer(*sampler, parameter, true) : passed};
  }

  const Pointer* PassPointer(const Pointer& pointer, const Instruction& parameter,
                             bool with_sampler) {
    shape.routes.push_back({.has_sampler_apart = !with_sampler});
    Arena& arena = body_.builder.arena();
    const std::string_view name = body_.module.Name(parameter.id);
    const interface::Uses use = body_.context.usage.Of(parameter.id);
    if (pointer.resource != nullptr &&
        pointer.resource->plan->kind != interface::BindingKind::kBuffer) {
      if (const DescriptorChoice choice = ChooseDescriptor(body_, pointer);
          choice.descriptor != nullptr && choice.open.index == nullptr) {
        return PassDescriptor(*pointer.resource, *choice.descriptor, name, with_sampler ? use : 0);
      }
    }
    Pointer seen = pointer;
    shape.routes.back().variable = pointer.variable;
    shape.routes.back().type = pointer.type;
    if (pointer.local != nullptr) {
      const Id type = PointeeOf(body_.module, parameter.id);
      if (MayCopy(pointer, use, body_.TypeOf(type))) {
        return arena.New<Pointer>(type, 0U, Pass(Load(body_, Locate(body_, pointer)), name));
      }
      seen.local = PassAddress(pointer.local, name);
    }
    const auto indices = arena.Copy(pointer.indices);
    for (const Expr*& index : indices) {
      const bool is_literal = index->Is(wgsl::ExprKind::kLiteral);
      shape.routes.back().path.push_back(is_literal ? std::optional(index->bits) : std::nullopt);
      if (!is_literal) index = Pass(index, Suffixed(name, "_index"));
    }
    seen.indices = indices;
    return arena.New<Pointer>(seen);
  }

  const Pointer* PassDescriptor(const Resource& resource, const Descriptor& given,
                                std::string_view name, interface::Uses use) {
    Arena& arena = body_.builder.arena();
    shape.routes.back().type = resource.plan->type;
    shape.routes.back().options = resource.plan->options;
    auto* descriptor = arena.New<Descriptor>();
    descriptor->main = Pass(given.main, name);
    if (given.main != nullptr) name = Suffixed(name, "_sampler");
    descriptor->sampler = Pass((use & interface::kSampled) != 0 ? given.sampler : nullptr, name);
    descriptor->comparison_sampler =
        Pass((use & interface::kCompared) != 0 ? given.comparison_sampler : nullptr, name);
    auto* seen = arena.New<Resource>(resource);
    seen->descriptors = {descriptor, 1};
    return arena.New<Pointer>(resource.plan->type, 0U, nullptr, seen);
  }

  bool MayCopy(const Pointer& pointer, interface::Uses use, const Type* type) {
    if ((use & interface::kWritten) != 0) return false;
    if (pointer.local->Is(wgsl::ExprKind::kSymbol) && !pointer.local->symbol->IsLocal())
      return true;  // A copy already.
    for (uint32_t i = 0; i < parameters_.size(); ++i) {
      const Pointer* other = body_.ValueOf(given_[i]).pointer;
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
    shape.routes.back().address = static_cast<size_t>(earlier - addresses_.begin());
    if (earlier != addresses_.end()) return earlier->second;
    const Expr* seen = body_.builder.Dereference(Pass(body_.builder.AddressOf(variable), name));
    return addresses_.emplace_back(variable, seen).second;
  }

  Body& body_;
  std::span<const Id> given_;
  std::span<const Instruction> parameters_;
  wgsl::Function* callee_;
  absl::InlinedVector<std::pair<const Expr*, const Expr*>, 4> addresses_;
};

uint8_t TraitsOf(uint16_t behavior) {
  uint8_t traits = 0;
  if ((behavior & interface::kHasEffects) != 0) traits |= wgsl::kEffects;
  if ((behavior & interface::kReadsMemory) != 0) traits |= wgsl::kReadsGlobal;
  if ((behavior & interface::kIsConvergent) != 0) traits |= wgsl::kConvergent;
  return traits;
}

Instance& Instantiate(Body& body, const Instruction& call, uint32_t source) {
  const Instruction& definition = *body.module.functions()[source].definition;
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
  const auto given = As<spirv::FunctionCall>(inst);
  const auto& library = body.context.notes.library_functions;
  if (const auto found = library.find(given.function); found != library.end()) {
    ExprList arguments;
    for (const Id argument : given.arguments) arguments.push_back(body.Get(argument));
    return body.Define(inst, body.builder.CallHelper(found->second.name, nullptr,
                                                     body.TypeOf(inst.type), arguments));
  }
  const uint32_t source = body.module.IndexOf(given.function);
  if (body.module[given.function].op != spv::Op::OpFunction ||
      body.module.functions()[source].parameters.size() != given.arguments.size())
    return body.env.Invalid("a call does not match a function");
  Passing passing(body, inst, source, nullptr);
  if (passing.arguments.size() > target::kMaxParameters) {
    return body.env.Unsupported(
        Cat("a function with more than ", target::kMaxParameters, " parameters"),
        "pass a structure");
  }
  Instance*& instance = body.context.instance_by_shape[std::move(passing.shape)];
  if (instance == nullptr) instance = &Instantiate(body, inst, source);

  const interface::FunctionUsage& usage = body.context.usage.OfFunction(source);
  const Expr* call =
      body.builder.Call(instance->function->symbol, passing.arguments, TraitsOf(usage.behavior));
  if (call->type != nullptr) {
    body.Define(inst, call);
  } else {
    body.Add(wgsl::StmtKind::kEvaluate, call);
  }
  if ((usage.behavior & interface::kKills) != 0) body.ReturnIfKilled();
}

}  // namespace spv2wgsl::emit
