// Makes the hook of a vkCmd* function from a description of what the command does.
#pragma once

#include <algorithm>
#include <new>
#include <string_view>
#include <tuple>

#include "capture/layer/log/deep_copy.h"
#include "capture/layer/playback/playback.h"

namespace tilecast::layer {

// Tells apart commands of the same signature.
template <size_t Size>
struct CommandName {
  constexpr CommandName(const char (&name)[Size]) { std::copy_n(name, Size, text); }
  char text[Size]{};
};

template <CommandName Name, typename Function>
class CommandHook;

template <CommandName Name, typename... Arguments>
class CommandHook<Name, void (*)(VkCommandBuffer, Arguments...)> {
 public:
  struct Behaviour {
    bool sets_state = false;
    // Enters it in the frame.
    void (*record)(Recorder&, Arguments...) = nullptr;
    void (*track_layouts)(const Device&, Arguments...) = nullptr;
    std::tuple<Arguments...> (*copy)(CommandLog&, Arguments...) = copy_arguments<Arguments...>;
    // If the driver cannot carry it out, playback runs `substitute` in its place.
    bool (*withhold)(const Device&, Arguments...) = nullptr;
    void (*substitute)(Playback&, Arguments...) = nullptr;
  };

  static void add(HookTable& hooks, const Behaviour& given) {
    slot = hooks.add_command(Name.text, hook);
    behaviour = given;
    forwarded = {given.sets_state, emit};
    if (given.record != nullptr) forwarded.record = apply<&Behaviour::record, Recorder>;
    if (given.track_layouts != nullptr) {
      forwarded.track_layouts = apply<&Behaviour::track_layouts, const Device>;
    }
    withheld = forwarded;
    withheld.emit = apply<&Behaviour::substitute, Playback>;
  }

  // Logs the command without passing it on.
  static void append(CommandLog& log, Arguments... arguments) {
    append_as(forwarded, log, arguments...);
  }

 private:
  using Stored = std::tuple<Arguments...>;

  static void append_as(const CommandType& type, CommandLog& log, Arguments... arguments) {
    Stored& stored = log.arena.make<Stored>(1).front();
    stored = behaviour.copy(log, arguments...);
    log.commands.push_back({&type, &stored});
  }

  static void forward(const Device& device, VkCommandBuffer buffer, Arguments... arguments) {
    using Function = void (*)(VkCommandBuffer, Arguments...);
    reinterpret_cast<Function>(device.next_commands[slot])(buffer, arguments...);
  }

  static void hook(VkCommandBuffer buffer, Arguments... arguments) {
    CommandLog& log = command_logs().at(buffer);
    if (behaviour.withhold != nullptr && behaviour.withhold(*log.device, arguments...)) {
      log.needs_playback = true;
      return append_as(withheld, log, arguments...);
    }
    if (log.active) append(log, arguments...);
    forward(*log.device, buffer, arguments...);
  }

  static void emit(Playback& playback, const void* stored) {
    std::apply([&](auto... each) { forward(playback.device(), playback.commands(), each...); },
               *static_cast<const Stored*>(stored));
  }

  template <auto Member, typename Context>
  static void apply(Context& context, const void* stored) {
    std::apply([&](auto... each) { (behaviour.*Member)(context, each...); },
               *static_cast<const Stored*>(stored));
  }

  static inline size_t slot = 0;
  static inline Behaviour behaviour;
  static inline CommandType forwarded;
  static inline CommandType withheld;
};

#define TILECAST_COMMAND(name) CommandHook<#name, PFN_##name>
// For the commands of which only `record` needs saying. It may be null.
#define TILECAST_ACTION_COMMAND(hooks, name, ...) \
  TILECAST_COMMAND(name)::add(hooks, {.record = (__VA_ARGS__)})
#define TILECAST_STATE_COMMAND(hooks, name, ...) \
  TILECAST_COMMAND(name)::add(hooks, {.sets_state = true, .record = (__VA_ARGS__)})

}  // namespace tilecast::layer
