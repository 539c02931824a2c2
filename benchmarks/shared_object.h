// A library loaded at run time, whose names may be the same as ours.

#ifndef CLBLAST_BENCHMARKS_SHARED_OBJECT_H_
#define CLBLAST_BENCHMARKS_SHARED_OBJECT_H_

#include <dlfcn.h>

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <unordered_map>

namespace clblast::benchmarks {

class SharedObject {
 public:
  // Loads the first of `files` that is there, for good.
  SharedObject(std::initializer_list<const char*> files) {
    for (const char* file : files) {
      if (handle_ == nullptr) {
        handle_ = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
      }
    }
  }

  bool is_loaded() const { return handle_ != nullptr; }
  bool Has(const char* name) const {
    return is_loaded() && dlsym(handle_, name) != nullptr;
  }

  // The arguments' types must be exactly the function's.
  template <typename Result = int, typename... Arguments>
  Result Call(const std::string& name, Arguments... arguments) {
    void*& function = functions_[name];
    if (function == nullptr) function = dlsym(handle_, name.c_str());
    if (function == nullptr) throw std::runtime_error("cannot find " + name);
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

 private:
  void* handle_ = nullptr;
  std::unordered_map<std::string, void*> functions_;
};

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_SHARED_OBJECT_H_
