// One kernel's parameters for one data type, as a user or a file gives them.

#ifndef CLBLAST_DATABASE_ENTRY_H_
#define CLBLAST_DATABASE_ENTRY_H_

#include <cstddef>
#include <string>
#include <unordered_map>

#include "clblast/core/data_type.h"

namespace clblast::internal {

using ParameterMap = std::unordered_map<std::string, std::size_t>;

struct Entry {
  std::string kernel;
  DataType type;
  ParameterMap values;
  std::string origin;  // For `clblast info`.
};

}  // namespace clblast::internal

#endif  // CLBLAST_DATABASE_ENTRY_H_
