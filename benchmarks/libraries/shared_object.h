// A library loaded at run time.

#ifndef CLBLAST_BENCHMARKS_LIBRARIES_SHARED_OBJECT_H_
#define CLBLAST_BENCHMARKS_LIBRARIES_SHARED_OBJECT_H_

#include <dlfcn.h>

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <tuple>

namespace clblast::benchmarks {

class SharedObject {
 public:
  // Loads the first of `files` that is there, for good.
  SharedObject(std::initializer_list<const char*> files, int flags = 0) {
    for (const char* file : files) {
      if (handle_ == nullptr) {
        handle_ = dlopen(file, RTLD_NOW | RTLD_LOCAL | flags);
      }
    }
  }
  static SharedObject ThisProgram() { return {nullptr}; }

  // Its calls to itself must not come to us. Sanitizers refuse such a load.
  static SharedObject WithOurNames(const std::string& file) {
    return SharedObject({file.c_str()}, RTLD_DEEPBIND);
  }

  bool is_loaded() const { return handle_ != nullptr; }
  bool Has(const char* name) const {
    return is_loaded() && dlsym(handle_, name) != nullptr;
  }

  // The arguments' types must be exactly the function's.
  template <typename Result = int, typename... Arguments>
  auto Bind(const std::string& name, Arguments... arguments) const {
    const auto function =
        reinterpret_cast<Result (*)(Arguments...)>(Find(name));
    return [function, arguments...] { return function(arguments...); };
  }

  // Calls a function whose status must be zero.
  template <typename... Arguments>
  void Require(const std::string& name, Arguments... arguments) const {
    if (const int status = Bind(name, arguments...)(); status != 0) {
      throw std::runtime_error(name + " failed with error " +
                               std::to_string(status));
    }
  }

  // As Bind(), with the elements of all the tuples.
  template <typename Result = int, typename... Tuples>
  auto BindAll(const std::string& name, const Tuples&... tuples) const {
    return std::apply(
        [&](auto... arguments) { return Bind<Result>(name, arguments...); },
        std::tuple_cat(tuples...));
  }

 private:
  void* Find(const std::string& name) const {
    void* const function = dlsym(handle_, name.c_str());
    if (function == nullptr) throw std::runtime_error("cannot find " + name);
    return function;
  }

  void* handle_ = nullptr;
};

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_LIBRARIES_SHARED_OBJECT_H_
