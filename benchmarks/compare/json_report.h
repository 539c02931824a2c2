// Writes results as JSON. The file is complete after each row, so a run that is
// cut short loses nothing.

#ifndef CLBLAST_BENCHMARKS_COMPARE_JSON_REPORT_H_
#define CLBLAST_BENCHMARKS_COMPARE_JSON_REPORT_H_

#include <cstdio>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "benchmarks/compare/summary.h"

namespace clblast::benchmarks {

class JsonReport {
 public:
  // Throws if the file exists.
  JsonReport(std::string path, const std::map<Role, std::string>& libraries,
             const Method& method);

  void AddRow(const Measured& measured);
  void AddFirstCall(const Case& test, const Result& result);
  void Finish(const std::vector<Summary>& summaries);

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  // The next call writes over `ending`.
  void Write(const std::string& text, const std::string& ending);
  void WriteRow(const std::string& row);

  std::string path_;
  std::unique_ptr<std::FILE, Close> file_;
  bool has_rows_ = false;
};

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMPARE_JSON_REPORT_H_
